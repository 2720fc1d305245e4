"""Key a table's rows the way the other side does."""

from collections import defaultdict
from dataclasses import replace

from harness.formats import columns, names
from harness.formats.fields import fields_of
from harness.formats.recording import joined
from harness.formats.source import Side, Source
from harness.formats.table import SEGMENTS, Cells, Table
from harness.formats.values import as_ids, as_seconds, as_texts, total
from harness.pairing.counterpart import Counterpart
from harness.pairing.ids import match_ids, share_an_id
from harness.transcripts import model
from harness.transcripts.errors import first_few, plural
from harness.transcripts.model import AUDIO, CUT, RECORDING, START, Transcripts

WHOLES = (CUT, RECORDING, "recording_id")
_STARTS = (START, "start_time")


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


def keyed(
    table: Table, source: Source, text: str, other: Counterpart, references: Transcripts | None
) -> tuple[Table, str | None, list[str] | None]:
    """Return the table, its id column and its ids. Segments are joined if the other has none."""
    side = Side.REFERENCE if references is None else Side.HYPOTHESIS
    candidates = columns.id_columns(table, source, text)
    if not candidates:
        return table, None, None
    if whole := _whole_column(table, candidates[0], Counterpart() if source.id_field else other):
        table, candidates = _join_segments(table, whole, text), [whole]
    id_field, ids = _fitting_ids(table, candidates, references)
    flag = f"{side.flag('format')} lines" if table.format == "kaldi" else side.flag("id-field")
    check_unique(table, ids, f"Keep one row for each, or use {flag} if these are not ids.")
    return table, id_field, ids


def _whole_column(table: Table, id_field: str, other: Counterpart) -> str | None:
    """Return the column of whole recordings or cuts, if segments must be joined into those."""
    wholes = columns.named(table, WHOLES) if columns.named(table, _STARTS) else []
    if id_field in wholes:
        return id_field
    wholes = [name for name in wholes if None not in table.columns[name]]
    theirs = None if other.is_ctm else other.ids
    if not wholes or not theirs or share_an_id(as_ids(table, id_field), theirs):
        return None
    return next((name for name in wholes if share_an_id(as_ids(table, name), theirs)), None)


def _join_segments(table: Table, whole: str, text_field: str) -> Table:
    """Return one row for each value of `whole`, which keeps its segments in order of time."""
    rows_alone = Transcripts("", as_texts(table, text_field), fields=fields_of(table, [text_field]))
    starts = as_seconds(table, columns.named(table, _STARTS)[0])
    by_whole: dict[str, list[int]] = defaultdict(list)
    for row, key in enumerate(as_ids(table, whole)):
        by_whole[key].append(row)
    groups = [sorted(rows, key=lambda row: starts[row] or 0) for rows in by_whole.values()]

    def merged(name: str, column: Cells) -> Cells:
        if names.canonical_field(name) in (model.DURATION, model.PROCESSING_TIME):
            seconds = as_seconds(table, name)
            return [total([seconds[row] for row in rows]) for rows in groups]
        return [
            column[rows[0]] if all(column[row] == column[rows[0]] for row in rows) else None
            for rows in groups
        ]

    kept = {name: merged(name, column) for name, column in table.columns.items() if name != "id"}
    kept[SEGMENTS] = [[rows_alone.own_segment(row) for row in rows] for rows in groups]
    kept[text_field] = list(map(joined, kept[SEGMENTS]))
    return replace(table.take([rows[0] for rows in groups]), columns=kept)


def _fitting_ids(
    table: Table, candidates: list[str], references: Transcripts | None
) -> tuple[str, list[str]]:
    """Return the column and the ids that fit the references' ids, or else their audio or cuts."""
    first = columns.read_ids(table, candidates[0])
    if (
        not (references and references.ids)
        or first == references.ids
        or share_an_id(first, references.ids)
    ):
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
