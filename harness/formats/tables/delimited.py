"""CSV and TSV with any common separator, Common Voice's TSV among them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, repeat

from harness.formats import names
from harness.formats.files import File
from harness.formats.table import Table
from harness.formats.tables import grid
from harness.transcripts import limits
from harness.transcripts.model import AUDIO_SUFFIX

_SEPARATORS = ",\t;|"

FORMULA = re.compile(r"['\s]*[=+\-@]")
"""Text that a spreadsheet would compute. An apostrophe before it keeps it text."""
_ESCAPE = re.compile(r"'\s*+(?:[=+\-@]|\Z)")


def read(file: File) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
    separator = _separator(file)
    quoted = separator in ",;" or _is_quoted(file, separator)
    rows = _rows(file, separator, quoted)
    return grid.read_grid("tsv" if separator == "\t" else "csv", file, rows, "line")


def recognizes(file: File) -> bool:
    """Whether a file that is not named `.csv` or `.tsv` is such a table."""
    if file.is_one_recording:  # There, `B12, then` is speech.
        return re.fullmatch(r"start[,;]end[,;](?:speaker[,;])?text", file.head[0]) is not None
    separator = _separator(file)
    top = _top(file, separator)
    if any(grid.known_names(row, file) >= 2 for row in top):
        return True
    if len(top) > 1 and len(top[0]) > 1 and grid.known_names(top[0], file):
        return all(len(row) == len(top[0]) for row in top)
    # An id, a tab and text is Kaldi's format.
    fewest = 3 if separator == "\t" else 2
    return bool(top) and all(
        len(row) >= fewest and " " not in row[0] and names.looks_like_id(row[0]) for row in top
    )


def _top(file: File, separator: str) -> list[list[str]]:
    lines = [line[:10_000] for line in file.head[: grid.TOP]]
    return [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]


def _separator(file: File) -> str:
    def merit(separator: str) -> tuple[int, int, bool]:
        top = _top(file, separator)
        known = max((grid.known_names(row, file) for row in top), default=0)
        after_id = sum(len(row) > 1 and not re.search(r"[\s,;|]", row[0]) for row in top)
        return known, after_id if known == 0 else 0, separator == default

    default = "\t" if ".tsv" in file.name.lower() or file.source.format == "tsv" else ","
    return max(_SEPARATORS, key=merit)


def _is_quoted(file: File, separator: str) -> bool:
    """Whether quotes enclose cells. In the TSV of many tools they are just text."""
    header = max(_top(file, separator), key=lambda row: grid.known_names(row, file), default=[])
    if any(line.startswith('"') for line in file.head[:1]):
        return True
    if {"client_id", "sentence"} <= set(header):  # Common Voice
        return False
    rows = [line.split(separator) for line in file.lines() if '"' in line]
    cells = [cell.strip() for row in rows for cell in row if '"' in cell]
    if any(len(row) != len(header) for row in rows) and any(c.startswith('"') for c in cells):
        return True  # A quoted cell holds a separator or a line break.
    enclosed = all(c[0] == c[-1] == '"' and '"' not in c[1:-1].replace('""', "") for c in cells)
    # Writers quote only the cells that need it, and Excel those with a comma.
    return enclosed and '"' not in cells and any('""' in c or "," in c for c in cells)


def _rows(file: File, separator: str, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        chain.from_iterable(io.StringIO(block) for _, block in file.blocks()),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
        escapechar="\\" if _has_backslash_quotes(file) else None,
    )
    # A program that quotes even the header and the ids leaves no stray quote.
    by_hand = not all(line.startswith('"') for line in file.head[:2])
    has_escapes = any(_ESCAPE.search(block) for _, block in file.blocks())
    number = 1
    filled = 0
    try:
        for row in reader:
            if by_hand and reader.line_num > number and _swallows_rows(row, separator):
                raise file.error(
                    number,
                    f"a quote opens here and takes in the rows up to line {reader.line_num}. "
                    'Put its cell in quotes, and double each quote inside it: """go now".',
                )
            if row:
                # Blank lines count only if a row follows them.
                if number > filled + 1:
                    yield from zip(range(filled + 1, number), repeat([]))
                cells = list(map(str.strip, row))
                yield number, _unescaped(cells) if has_escapes else cells
                filled = reader.line_num
            number = reader.line_num + 1
    except csv.Error as error:
        raise file.error(
            number,
            f"a quote does not enclose a whole cell ({error}). "
            'Put the cell in quotes, and double each quote inside it: "say ""go"" now".',
        ) from error


def _has_backslash_quotes(file: File) -> bool:
    """Return whether this is the CSV of an older whisper.cpp, which writes a quote as `\\"`."""
    is_whisper = file.head[:1] in (["start,end,text"], ["start,end,speaker,text"])
    return is_whisper and re.search(r'\\"(?!"|$)', file.text(), re.MULTILINE) is not None


def _swallows_rows(row: list[str], separator: str) -> bool:
    """Return whether the lines inside a quoted cell are rows, and not the lines of one text."""
    shapes = {
        re.sub(r"\d+", "0", cell)
        for cell in row
        if re.search(r"\d", cell[:200]) and " " not in cell
    }
    lines = separator.join(row).split("\n")[1:] if len(row) > 1 else []
    full = [line for line in lines if line.count(separator) >= len(row) - 1]
    firsts = [line.partition(separator)[0] for line in lines if _has_cells(line, separator)]
    if any(re.sub(r"\d+", "0", cell) in shapes or AUDIO_SUFFIX.search(cell) for cell in firsts):
        return True
    # Prose has a space after a comma, and seldom a comma on every line.
    if any(re.match(rf"[A-Za-z][\w. -]*[{separator}][A-Za-z]", line, re.ASCII) for line in full):
        return True
    return len(full) == len(lines) > (separator == ",") and not all(
        line.endswith(separator) or ", " in line for line in lines[:-1] or [""]
    )


def _has_cells(line: str, separator: str) -> bool:
    return separator in line and not re.match(r"\d+,\d{3}\b", line)


def _unescaped(row: list[str]) -> list[str]:
    return [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in row]
