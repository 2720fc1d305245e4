"""Join a table's segments, channels or speakers' files into whole recordings, where needed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from harness.formats import columns, names
from harness.formats.fields import fields_of
from harness.formats.groups import grouped, merge
from harness.formats.recording import in_order, joined
from harness.formats.table import SEGMENTS, Cells, Table
from harness.formats.values import as_ids, as_key, as_texts
from harness.pairing.counterpart import is_recording
from harness.pairing.ids import share_an_id
from harness.transcripts.model import RECORDING, Segment, Transcripts


def whole_columns(table: Table) -> list[str]:
    """Return the columns that name the cut or the recording that each timed row is a part of."""
    if not (SEGMENTS in table.columns or columns.named(table, names.STARTS)):
        return []
    return [
        name for name in columns.named(table, names.WHOLES) if all(map(as_key, table.columns[name]))
    ]


def shared_wholes(table: Table, other: Transcripts) -> list[str]:
    """Return the columns of wholes that name the other side's rows, or their recordings."""
    if not other.ids:
        return []
    theirs = other.ids + [str(name) for name in other.fields.get(RECORDING, ())]
    wholes = {name: as_ids(table, name) for name in whole_columns(table)}
    return [
        name
        for name, ours in wholes.items()
        if share_an_id(ours, theirs) or (is_recording(other) and len(set(ours)) == 1)
    ]


def column_to_join(table: Table, id_field: str, other: Transcripts) -> str | None:
    """Return the column of wholes by which rows must be joined to pair with the other side."""
    if not other.ids:
        return None
    ids = as_ids(table, id_field)
    recordings = [str(name) for name in other.fields.get(RECORDING, ())]
    if share_an_id(ids, other.ids):
        # An stm's ids are its times, and two segmentations may share a few by chance.
        differ = table.format == "stm" and not (
            set(ids) <= set(other.ids) or set(ids) >= set(other.ids)
        )
        if not (differ and recordings and len(set(recordings)) < len(recordings)):
            return None
    return next(iter(shared_wholes(table, other)), None)


def speakers_overlap(rows: Iterable[tuple[object, Segment]]) -> bool:
    """Return whether two speakers talk at once on one channel. Each segment has its recording."""
    last: dict[object, Segment] = {}
    timed = [(name, each) for name, each in rows if each.start is not None and each.end is not None]
    for name, each in sorted(timed, key=lambda row: row[1].start or 0):
        before = last.setdefault((name, each.channel), each)
        if (
            before.speaker != each.speaker
            and min(before.end or 0, each.end or 0) > (each.start or 0) + 1e-6
        ):
            return True
        if (each.end or 0) > (before.end or 0):
            last[name, each.channel] = each
    return False


def has_overlap(table: Table, whole: str, text_field: str) -> bool:
    if len(set(table.columns[whole])) == len(table):
        return False
    rows = zip(table.columns[whole], _segments(table, text_field), strict=True)
    return speakers_overlap(
        (name, each) for name, segments in rows for each in segments if each.text
    )


def join(table: Table, whole: str, text_field: str) -> Table:
    """Return one row for each value of `whole`, which keeps its segments in order of time."""
    segments = _segments(table, text_field)
    groups = grouped(table, whole, next(iter(columns.named(table, names.STARTS)), None))
    merged = merge(table, groups, text_field)
    merged.columns.pop("id", None)
    merged.columns[SEGMENTS] = [
        in_order([x for row in rows for x in segments[row]]) for rows in groups
    ]
    # Segments hold only the first of a ctm's alternatives.
    if not (table.sclite and table.format == "ctm"):
        merged.columns[text_field] = list(map(joined, merged.columns[SEGMENTS]))
    return merged


def with_speaker_files(table: Table, other: Transcripts) -> Table:
    """Mark a folder's files as parts of recordings, if it has a timed file for each speaker.

    Either the files name their recording, or their names are the other side's and a speaker's.
    """
    rows = table.columns.get(SEGMENTS)
    if not table.paths or table.in_parts or not rows or None in rows or "id" not in table.columns:
        return table
    ids = as_ids(table, "id")
    if RECORDING in table.columns:
        said = Counter(
            (key, who)
            for key, row in zip(ids, rows, strict=True)
            for who in {x.speaker for x in row}
        )
        return replace(table, in_parts=len(set(ids)) < len(ids) and set(said.values()) == {1})
    parts = [re.fullmatch(r"(.+)[-_.]((?!part|chunk|seg)[^\W\d_][^\W_]*)", key) for key in ids]
    by_recording = defaultdict(list)
    for part in filter(None, parts):
        by_recording[part[1]].append(part[2])
    if (
        None in parts
        or len(by_recording) == len(ids)
        or any(len({x.speaker for x in row}) > 1 or row[0].start is None for row in rows)
        or share_an_id(ids, other.ids or [])
        or not share_an_id(list(by_recording), other.ids or [])
    ):
        return table
    named = [
        [each._replace(speaker=part[2]) for each in row]
        for part, row in zip(filter(None, parts), rows, strict=True)
    ]
    added: dict[str, Cells] = {
        RECORDING: [part[1] for part in filter(None, parts)],
        SEGMENTS: named,
    }
    return replace(table, columns=table.columns | added, in_parts=True)


def _segments(table: Table, text_field: str) -> list[list[Segment]]:
    if SEGMENTS in table.columns:
        return [each or [] for each in table.columns[SEGMENTS]]
    rows = Transcripts("", as_texts(table, text_field), fields=fields_of(table, [text_field]))
    return [[rows.own_segment(row)] for row in range(len(rows))]
