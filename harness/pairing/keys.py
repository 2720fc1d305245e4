"""Key a table's rows the way the other side does."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from harness.formats import columns, names
from harness.formats.evidence import Other
from harness.formats.table import Column, Table
from harness.formats.values import as_ids, as_seconds, as_texts, total
from harness.pairing.ids import match_ids, share_an_id
from harness.transcripts.errors import first_few, plural
from harness.transcripts.model import (
    AUDIO,
    CUT,
    DURATION,
    PROCESSING_TIME,
    RECORDING,
    START,
    Transcripts,
)

WHOLES = (CUT, RECORDING, "recording_id")


def check_unique(table: Table, ids: list[str], remedy: str) -> None:
    if len(set(ids)) == len(ids):
        return
    first: dict[str, int] = {}
    again = [row for row, key in enumerate(ids) if first.setdefault(key, row) != row]
    repeated = list(dict.fromkeys(ids[row] for row in again))
    raise table.error(
        again[0],
        f"{plural(len(repeated), 'duplicate id')}: {first_few(repeated)}. "
        f"The first is also at {table.where(first[repeated[0]])}. {remedy}",
    )


def check_order(
    table: Table, ids: list[str] | None, text_field: str, references: Transcripts
) -> None:
    """Positions, and ids such as `sample_0`, prove nothing. A table's own references can."""
    own = [
        name for name in columns.named(table, names.REFERENCE + names.EITHER) if name != text_field
    ]
    if not own:
        return
    if ids is None or references.ids is None:
        paired: Sequence[str | None] = references.texts
    elif ids[0].startswith("sample_"):
        paired = list(map(dict(zip(references.ids, references.texts, strict=True)).get, ids))
    else:
        return
    cells = list(map(str, table.columns[own[0]]))
    in_both = set(cells) & set(references.texts)
    moved = [
        row
        for row, pair in enumerate(zip(cells, paired, strict=False))
        if pair[0] != pair[1] and in_both.issuperset(pair)
    ]
    if len(moved) > 1:
        raise table.error(
            moved[0],
            f"{plural(len(moved), 'row')} hold the references of other utterances in "
            f"{references.source}, so the order differs. Give both files real ids.",
        )


def whole_column(table: Table, id_field: str, other: Callable[[], Other] | None) -> str | None:
    """The column that names whole recordings or cuts, if segments must be joined into those.

    `other` is `None` if the user chose `id_field`.
    """
    wholes = columns.named(table, WHOLES) if columns.named(table, [START]) else []
    if other is None or id_field in wholes:
        return id_field if id_field in wholes else None
    wholes = [name for name in wholes if None not in table.columns[name]]
    theirs = other().ids if wholes and not other().has_times else None
    if not theirs or share_an_id(as_ids(table, id_field), theirs):
        return None
    return next((name for name in wholes if share_an_id(as_ids(table, name), theirs)), None)


def join_segments(table: Table, whole: str, text_field: str) -> Table:
    """One row for each value of `whole`, with the segments' words in order of time."""
    texts = as_texts(table, text_field)
    starts = as_seconds(table, columns.named(table, [START])[0])
    by_whole: dict[str, list[int]] = defaultdict(list)
    for row, key in enumerate(as_ids(table, whole)):
        by_whole[key].append(row)
    groups = [sorted(rows, key=lambda row: starts[row] or 0) for rows in by_whole.values()]

    def joined(name: str, column: Column) -> Column:
        if name == text_field:
            return [" ".join(filter(None, (texts[row] for row in rows))) for rows in groups]
        if names.FIELDS.get(names.fold(name)) in (DURATION, PROCESSING_TIME):
            seconds = as_seconds(table, name)
            return [total([seconds[row] for row in rows]) for rows in groups]
        return [
            column[rows[0]] if all(column[row] == column[rows[0]] for row in rows) else None
            for rows in groups
        ]

    kept = {name: joined(name, column) for name, column in table.columns.items() if name != "id"}
    return replace(table.take([rows[0] for rows in groups]), columns=kept)


def reference_ids(
    table: Table, candidates: list[str], references: Transcripts
) -> tuple[str, list[str]]:
    """The column and the ids that fit the references: by their ids, else by their audio or cut."""
    first = columns.read_ids(table, candidates[0])
    if references.ids is None or first == references.ids or share_an_id(first, references.ids):
        return candidates[0], first
    found = {candidates[0]: first} | {
        name: columns.read_ids(table, name) for name in candidates[1:] if all(table.columns[name])
    }
    for name, ids in found.items():
        if share_an_id(ids, references.ids):
            return name, ids
    for field in (AUDIO, CUT) if references.ignored else (AUDIO, CUT, RECORDING):
        aliases = [str(value) for value in references.fields.get(field, ()) if value is not None]
        if len(set(aliases)) < len(references):
            continue
        for name, ids in found.items():
            if len(set(ids)) == len(ids) and share_an_id(ids, aliases):
                rows = match_ids(ids, aliases)
                return name, [
                    key if row is None else references.ids[row]
                    for key, row in zip(ids, rows, strict=True)
                ]
    return candidates[0], first
