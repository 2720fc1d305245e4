"""Find the table among the rows of a spreadsheet, below its title and above its totals."""

import math
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from harness.formats import names
from harness.formats.files import File
from harness.formats.table import Cells, Table, at, check_width, stack

GridRow = Sequence[Any]
"""Cells. An empty one is "", and text has no white space around it."""

TOP = 30
"""The header is among this many first rows."""

_UNIT = re.compile(r"[(\[]?(?:-|s|secs?|seconds|hz)[)\]]?", re.IGNORECASE)
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|average|mean|overall):?", re.IGNORECASE)


def known_names(row: GridRow, file: File) -> int:
    """Count the cells of a row that are column names that we know or were told."""
    told = (file.source.id_field, file.source.text_field)
    folded = {names.fold(cell) for cell in row if isinstance(cell, str) and len(cell) < 100}
    return len(folded & names.KNOWN.union(names.fold(name) for name in told if name))


def read_grid(format: str, file: File, rows: Iterable[tuple[int, GridRow]], unit: str) -> Table:
    """Return a table from numbered rows. `unit` says what the numbers count."""
    rows = iter(rows)
    top = list(islice(rows, TOP))
    if not any(_filled(row) for _, row in top):
        return Table(format, {}, at(file, ()))
    start, header = _header([row for _, row in top], file)
    check_width(len(header), file.name)
    numbers = array("L")
    by_width: dict[int, int] = {}  # The first row with each number of cells.

    def parts() -> Iterator[dict[str, Cells]]:
        # With one column and so no ids, an empty row is an empty transcript and holds its place.
        single = sum(not name.startswith("\0") for name in header) == 1
        units = not single and start < len(top) and _is_units(top[start][1], header)
        body = chain(top[start + units :], rows)
        while batch := list(islice(body, 2000)):
            kept = []
            for number, row in batch:
                if len(row) > len(header) and _filled(row[len(header) :]):
                    raise file.error(
                        None,
                        f"{unit} {number} has more cells than the {len(header)} of the header. "
                        "Name every column, and put text that holds the separator in quotes.",
                    )
                blank = row.count("") == len(row)
                if format == "csv" and not blank and len(row) not in by_width:
                    by_width[len(row)] = number
                if single or not (blank or _repeats(row, header)):
                    numbers.append(number)
                    kept.append([""] * len(header) if blank else row)
            cells = islice(zip_longest(header, *kept), len(header))
            yield {name: list(values) for name, *values in cells}

    columns = stack(parts(), file.name)
    _check_widths(file, header, columns, by_width)
    unnamed = {name for name in columns if name.startswith("\0")}
    columns = {
        name.replace("\0", "column "): values
        for name, values in columns.items()
        if name not in unnamed or any(values)
    }
    return _without_totals(Table(format, columns, at(file, numbers, unit)))


def _check_widths(
    file: File, header: list[str], columns: dict[str, Cells], by_width: dict[int, int]
) -> None:
    """Refuse a CSV whose longer rows may owe their last cell to a comma in the text."""
    shortest = min(by_width, default=len(header))
    longer = [number for width, number in by_width.items() if width > shortest]
    told = names.fold(file.source.text_field or "")
    texts = [names.fold(name) in (*names.TEXT, told) for name in header[:shortest]]
    if not (longer and any(texts) and shortest < len(header) and any(columns[header[shortest]])):
        return
    if not texts[-1]:  # Other cells follow the text, so only the comma of prose gives it away.
        unquoted = re.sub('"[^"]*"', lambda cell: "\n" * cell[0].count("\n"), file.text())
        spaced = [n for n, line in enumerate(unquoted.split("\n"), 1) if ", " in line]
        longer = [] if by_width[shortest] in spaced else spaced
    if longer:
        raise file.error(
            min(longer),
            f"has more cells than line {by_width[shortest]}, so a separator may have cut its text "
            "short. Put the text in quotes, and give every row a cell for each column.",
        )


def _filled(row: GridRow) -> int:
    return len(row) - row.count("")


def _repeats(row: GridRow, header: list[str]) -> bool:
    """Whether a row is the header again, as in files that were joined end to end."""
    return str(row[0]).lower() == header[0] and [str(cell).lower() for cell in row] == header


def _header(top: list[GridRow], file: File) -> tuple[int, list[str]]:
    """Return where the data starts, and the column names. An unnamed one is "\\0" + its number."""
    scores = [known_names(row, file) for row in top]
    widths = list(map(_filled, top))
    best = max(range(len(top)), key=lambda n: (scores[n], scores[n] and widths[n]))
    # One known name may be a transcript that says "text".
    if scores[best] < 2 and (not scores[best] or widths[best] <= max(widths[:best], default=0)):
        best = next(n for n, width in enumerate(widths) if width >= min(2, max(widths)))
        if widths[best] > 1 and _is_data(top[best]):
            count = len(top[best])
            return 0, ["id", *(["text"] if count == 2 else map(str, range(2, count + 1)))]
    header = [
        " ".join(str(cell).lower().split()) or f"\0{n}" for n, cell in enumerate(top[best], 1)
    ]
    while header[-1].startswith("\0"):
        header.pop()
    for n, name in enumerate(header):
        if name in header[:n]:
            if names.fold(name) in names.KNOWN:
                raise file.error(None, f"two columns are named {name!r}. Rename one.")
            header[n] = f"{name} {n + 1}"
    return best + 1, header


def _is_units(row: GridRow, header: list[str]) -> bool:
    """Whether a row only says that the columns above it are in seconds, or have no unit."""
    filled = [(name, str(cell)) for name, cell in zip(header, row, strict=False) if cell != ""]
    return bool(filled) and all(
        _UNIT.fullmatch(cell) and names.fold(name) not in names.TEXT + names.ID
        for name, cell in filled
    )


def _is_data(row: GridRow) -> bool:
    """Whether a first row is `u1, go`, and not a header such as `clip_name, said` or `c1, c2`."""
    first, second = str(row[0]), str(row[1])
    numbered = first.isdigit() or (names.looks_like_id(first) and re.search(r"[\d.]", first))
    return bool(numbered) and re.sub(r"\d+", "", first) != (re.sub(r"\d+", "", second) or None)


def _without_totals(table: Table) -> Table:
    last = {name: column[-1] for name, column in table.columns.items() if column}
    words = [
        cell for cell in last.values() if isinstance(cell, str) and any(map(str.isalpha, cell))
    ]
    texts = [cell for name, cell in last.items() if names.fold(name) in names.TEXT]
    if len(words) != 1 or not _TOTAL.fullmatch(words[0]):
        return table
    # "Total" may also be what someone said.
    if (texts and not any(texts)) or any(map(_ends_in_its_sum, table.columns.values())):
        return table.take(range(len(table) - 1))
    return table


def _ends_in_its_sum(column: Cells) -> bool:
    try:
        *parts, last = (float(str(cell).replace(",", ".") or 0) for cell in column)
    except ValueError:
        return False
    counter = parts == [last - len(parts) + n for n in range(len(parts))]
    return (
        last > 0 and not counter and math.isclose(sum(parts), last, rel_tol=1e-3) and len(parts) > 1
    )
