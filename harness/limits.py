"""Sizes past which input is refused. `docs/storage.md` lists them."""

FILE_BYTES = 1024 * 2**20
"""One file, after decompression."""

LINE_BYTES = 32 * 2**20

JSON_DEPTH = 64

UTTERANCE_WORDS = 500_000
"""Two texts of this many distinct words still fit the 1,114,112 code points."""

ALTERNATIVES = 10_000
"""Alternatives and optional words in one reference."""
