"""Several references for one utterance: a list, or columns `reference_1`, `reference_2`, ..."""

from collections.abc import Sequence
from dataclasses import replace

from harness.formats import columns, names
from harness.formats.table import Table
from harness.formats.values import as_list, as_texts
from harness.transcripts import notation


def as_alternatives(table: Table, chosen: str, alone: bool) -> Table:
    """Return the table with each row's references as alternatives in the column `chosen`.

    `alone` says that the user asked for this column, and so for no other.
    """
    others = [] if alone else [x for x in columns.numbered_references(table) if x != chosen]
    if others:
        rows = _side_by_side(table, [chosen, *others])
    elif _holds_lists(table, chosen):
        rows = _lists(table, chosen)
    else:
        return table
    texts = list(map(notation.any_of, rows))
    return replace(table, columns=table.columns | {chosen: texts}, sclite=True)


def _side_by_side(table: Table, found: list[str]) -> list[Sequence[str]]:
    for row, cells in enumerate(zip(*(table.columns[name] for name in found), strict=True)):
        if cells.count(None) == len(cells):
            raise table.error(row, 'every reference is null or missing. Write "" for no words.')
    filled = {x: ["" if cell is None else cell for cell in table.columns[x]] for x in found}
    return list(zip(*(as_texts(replace(table, columns=filled), x) for x in found), strict=True))


def _holds_lists(table: Table, name: str) -> bool:
    column = table.columns[name]
    if table.format in ("csv", "tsv", "xlsx"):  # These hold a list as text.
        return all(str(cell).startswith(('["', "['")) and as_list(cell) for cell in column)
    if list not in set(map(type, column)):
        return False
    shortest = 0 if names.fold(name) in names.REFERENCE else 2
    return any(isinstance(cell, list) and len(cell) >= shortest for cell in column)


def _lists(table: Table, name: str) -> list[Sequence[str]]:
    rows: list[Sequence[str]] = [as_list(cell) or [cell] for cell in table.columns[name]]
    for row, texts in enumerate(rows):
        if not all(isinstance(text, str) for text in texts):
            raise table.error(row, f'{name!r} is not text. Write a text or a list of texts, or "".')
    several = [row for row, texts in enumerate(rows) if len(texts) > 1]
    unlike = [row for row in several if not _are_alike(*rows[row][:2])]
    if 2 * len(unlike) > len(several) and not any(" " in t for texts in rows for t in texts):
        raise table.error(
            unlike[0],
            f"{name!r} may list the words of one reference. Join them with spaces, or put "
            "several references in the columns reference_1, reference_2 and so on.",
        )
    return rows


def _are_alike(first: str, second: str) -> bool:
    """Return whether two texts share half of their letters, as two spellings of a word do."""
    ours, theirs = set(first.casefold()), set(second.casefold())
    return 2 * len(ours & theirs) >= max(len(ours), len(theirs))
