"""Sizes past which input is refused. `docs/formats.md` lists them."""

FILE_BYTES = 1024 * 2**20
"""One file, after decompression."""

LINE_BYTES = 64 * 2**20

LINES = 20_000_000
"""In one file. A ctm has a line for each word."""

ROWS = 5_000_000
"""In one table or text file, empty ones included."""

COLUMNS = 1_000

WORKBOOK_EXPANSION = 100
"""How many times its own size a large xlsx file may unpack to. Real ones reach about 20."""

JSON_DEPTH = 64

UTTERANCE_WORDS = 500_000
"""Two texts of this many distinct words still fit the 1,114,112 code points."""

ALTERNATIVES = 10_000
"""Alternatives and optional words in one reference."""

ALTERNATIVES_DEPTH = 32
