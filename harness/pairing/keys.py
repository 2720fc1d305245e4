"""Key a table's rows the way the other side does."""

from harness.formats import columns
from harness.formats.source import Side, Source
from harness.formats.table import Table
from harness.formats.values import as_ids
from harness.pairing import wholes
from harness.pairing.counterpart import CTM, NOTHING
from harness.pairing.ids import match_ids, share_an_id
from harness.transcripts.errors import first_few, plural
from harness.transcripts.model import AUDIO, CUT, RECORDING, Transcripts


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
    candidates = columns.id_columns(table, source, text) or wholes.shared_wholes(table, other)
    if not candidates and (other is CTM or source.uem is not None):
        found = wholes.whole_columns(table)[-1:]
        candidates = [x for x in found if source.uem or wholes.has_overlap(table, x, text)]
    if not candidates:
        return table, None, None
    table = wholes.with_speaker_files(table, other)
    if whole := _whole_column(table, source, candidates[0], text, other):
        table, candidates = wholes.join(table, whole, text), [whole]
    id_field, ids = _fitting_ids(table, candidates, other if side is Side.HYPOTHESIS else NOTHING)
    flag = f"{side.flag('format')} lines" if table.format == "kaldi" else side.flag("id-field")
    check_unique(table, ids, f"Keep one row for each, or use {flag} if these are not ids.")
    return table, id_field, ids


def _whole_column(
    table: Table, source: Source, id_field: str, text: str, other: Transcripts
) -> str | None:
    """Return the column of whole recordings or cuts, if rows must be joined into those."""
    found = wholes.whole_columns(table)
    if id_field in found:
        return id_field
    if not found or source.id_field:
        return None
    recording, ids = found[-1], as_ids(table, id_field)
    if source.uem is not None and table.format not in ("rttm", "seglst"):
        return recording
    if table.in_parts and len(set(table.columns[recording])) < len(table):
        return (
            recording if len(set(ids)) < len(ids) or not share_an_id(ids, other.ids or []) else None
        )
    if other is CTM or (other is NOTHING and table.format == "stm"):
        # The time of a word does not say which of two overlapping segments it belongs to.
        return recording if wholes.has_overlap(table, recording, text) else None
    return wholes.column_to_join(table, id_field, other)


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
