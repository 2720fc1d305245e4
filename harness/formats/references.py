"""Several references for one utterance: a list, or columns `reference_1`, `reference_2`, ..."""

from dataclasses import replace

from harness.formats import columns, names
from harness.formats.table import Table
from harness.formats.values import as_list, as_texts
from harness.transcripts import notation


def as_alternatives(table: Table, chosen: str) -> Table:
    """Return the table with each row's references as alternatives in the column `chosen`."""
    numbered = columns.named(table, names.NUMBERED_REFERENCES)
    if names.fold(chosen) not in names.REFERENCE:
        return table
    if others := [name for name in numbered if name != chosen]:
        filled = {x: ["" if cell is None else cell for cell in table.columns[x]] for x in others}
        table = replace(table, columns=table.columns | filled)
        rows = list(zip(*(as_texts(table, name) for name in (chosen, *others)), strict=True))
    elif any(isinstance(cell, list) for cell in table.columns[chosen]) or all(
        str(cell).startswith('["') and as_list(cell) for cell in table.columns[chosen]
    ):
        rows = _lists(table, chosen)
    else:
        return table
    texts = list(map(notation.any_of, rows))
    return replace(table, columns=table.columns | {chosen: texts}, sclite=True)


def _lists(table: Table, name: str) -> list[tuple[str, ...]]:
    rows = [tuple(as_list(cell) or ([] if cell == [] else [cell])) for cell in table.columns[name]]
    for row, texts in enumerate(rows):
        if not (texts and all(isinstance(text, str) for text in texts)):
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
