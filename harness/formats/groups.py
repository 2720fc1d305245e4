"""Merge the rows that are parts of one recording."""

from collections import defaultdict
from dataclasses import replace

from harness.formats import names
from harness.formats.table import Cells, Table
from harness.formats.values import as_ids, as_seconds, as_texts
from harness.transcripts.model import DURATION, PROCESSING_TIME


def grouped(table: Table, key: str, order: str | None) -> list[list[int]]:
    """Return the rows that share each value of the column `key`, sorted by the column `order`."""
    places = as_seconds(table, order) if order else [None] * len(table)
    groups: dict[str, list[int]] = defaultdict(list)
    for row, name in enumerate(as_ids(table, key)):
        groups[name].append(row)
    return [sorted(rows, key=lambda row: places[row] or 0) for rows in groups.values()]


def common(column: Cells, groups: list[list[int]]) -> Cells:
    """Return the value that all rows of each group have, or `None` where they differ."""
    parts = ([column[row] for row in rows] for rows in groups)
    return [part[0] if part.count(part[0]) == len(part) else None for part in parts]


def merge(table: Table, groups: list[list[int]], text: str) -> Table:
    """Return a row for each group: texts joined, times added, and other values where all agree."""

    def parts(column: Cells) -> list[Cells]:
        return [[column[row] for row in rows] for rows in groups]

    def merged(name: str, column: Cells) -> Cells:
        if name == text:
            return [" ".join(filter(None, part)) for part in parts(as_texts(table, name))]
        if names.canonical_field(name) in (DURATION, PROCESSING_TIME) or (
            name == "time" and not isinstance(column[0], str)
        ):
            return [None if None in part else sum(part) for part in parts(as_seconds(table, name))]
        return common(column, groups)

    columns = {name: merged(name, column) for name, column in table.columns.items()}
    return replace(table.take([rows[0] for rows in groups]), columns=columns)
