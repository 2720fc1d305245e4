"""Key a table's rows the way the other side does."""

from harness.formats import columns
from harness.formats.fields import fields_of
from harness.formats.groups import grouped, merge
from harness.formats.source import Side, Source
from harness.formats.table import SEGMENTS, Table
from harness.formats.values import as_ids, as_texts
from harness.pairing.counterpart import NOTHING
from harness.pairing.ids import match_ids, share_an_id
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
    table: Table, source: Source, text: str, side: Side, other: Transcripts
) -> tuple[Table, str | None, list[str] | None]:
    """Return the table, its id column and its ids. Segments are joined if the other has none."""
    candidates = columns.id_columns(table, source, text)
    if not candidates:
        return table, None, None
    if whole := _whole_column(table, candidates[0], None if source.id_field else other.ids):
        table, candidates = _join_segments(table, whole, text), [whole]
    id_field, ids = _fitting_ids(table, candidates, other if side is Side.HYPOTHESIS else NOTHING)
    flag = f"{side.flag('format')} lines" if table.format == "kaldi" else side.flag("id-field")
    check_unique(table, ids, f"Keep one row for each, or use {flag} if these are not ids.")
    return table, id_field, ids


def _whole_column(table: Table, id_field: str, theirs: list[str] | None) -> str | None:
    """Return the column of whole recordings or cuts, if segments must be joined into those."""
    wholes = columns.named(table, WHOLES) if columns.named(table, _STARTS) else []
    if id_field in wholes:
        return id_field
    wholes = [name for name in wholes if None not in table.columns[name]]
    if not wholes or not theirs or share_an_id(as_ids(table, id_field), theirs):
        return None
    return next((name for name in wholes if share_an_id(as_ids(table, name), theirs)), None)


def _join_segments(table: Table, whole: str, text_field: str) -> Table:
    """Return one row for each value of `whole`, which keeps its segments in order of time."""
    alone = Transcripts("", as_texts(table, text_field), fields=fields_of(table, [text_field]))
    groups = grouped(table, whole, columns.named(table, _STARTS)[0])
    merged = merge(table, groups, text_field)
    merged.columns.pop("id", None)
    merged.columns[SEGMENTS] = [list(map(alone.own_segment, rows)) for rows in groups]
    return merged


def _fitting_ids(
    table: Table, candidates: list[str], references: Transcripts
) -> tuple[str, list[str]]:
    """Return the column and the ids that fit the references' ids, or else their audio or cuts."""
    first = columns.read_ids(table, candidates[0])
    if not references.ids or first == references.ids or share_an_id(first, references.ids):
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
