"""Tables whose rows are segments: SegLST (meeteval, CHiME, NeMo), and one recording's own list."""

from dataclasses import replace
from functools import partial

from harness.formats import columns, names
from harness.formats.files import File
from harness.formats.groups import common, grouped
from harness.formats.recording import in_order, one_recording, recordings
from harness.formats.source import Source
from harness.formats.table import Cells, Table
from harness.formats.values import as_ids, as_key, as_seconds, as_texts
from harness.transcripts.model import CHANNEL, DURATION, END, SPEAKER, START, Segment

_WHISPER = {"seek", "tokens", "temperature", "avg_logprob", "compression_ratio", "no_speech_prob"}
_TIMES = {START, END, DURATION, "timestamp", "result"}
_OF_A_SEGMENT = {"text", "word", "words", SPEAKER, CHANNEL, "conf", "confidence", "score"}
_OF_A_SEGMENT |= {"probability", *_TIMES, *_WHISPER}
_OF_A_MANIFEST = {*names.ID, *names.PATH, *names.WHOLES, *names.REFERENCE, *names.OUTPUT}

_Found = dict[str, str]
"""The table's own name for each column, by its canonical name."""


def as_recordings(table: Table, file: File) -> Table:
    """Return a row for each recording if the table lists segments, and else the table itself."""
    found = {names.canonical_field(names.fold(name)): name for name in table.columns}
    told_id, told_text = file.source.id_field, file.source.text_field
    if "session_id" in found and told_id in (None, found["session_id"]):
        return _sessions(table, file, found)
    if told_id or told_text or not _lists_segments(table, found):
        return table
    # Whisper numbers its segments. Elsewhere an id names an utterance, and pairs it.
    is_bare = END in found and found.keys() <= _OF_A_SEGMENT
    is_certain = is_bare or file.is_one_recording or found.keys() & _WHISPER
    whole = partial(_one_recording, table, file, found)
    return whole() if is_certain else replace(table, whole=whole)


def _sessions(table: Table, file: File, found: _Found) -> Table:
    """Return a row for each session of a SegLST. Another table with that column stays."""
    texts, told = columns.named(table, names.TEXT), file.source.text_field
    is_turn = {SPEAKER, START, END} <= found.keys()
    if "words" in found and (not texts or told == found["words"]):
        text = found["words"]
    elif is_turn and texts in ([], ["text"]) and not columns.named(table, names.ID + names.PATH):
        text = "text"
    else:
        return table
    if told not in (None, text):
        return table
    segments, sessions = _segments(table, found, text), as_ids(table, found["session_id"])
    groups = grouped(table, found["session_id"], None)
    whole = recordings("seglst", file, {sessions[x[0]]: [segments[n] for n in x] for x in groups})
    # What all rows of a session agree on, such as the language, is the recording's.
    own = {*_OF_A_SEGMENT, *names.TEXT, *names.ID, "session_id"}
    agreed = {x: common(table.columns[x], groups) for key, x in found.items() if key not in own}
    renamed = {"id": file.source.id_field or "id", "text": told or "text"}
    built = {renamed.get(name, name): cells for name, cells in whole.columns.items()}
    return replace(whole, columns=agreed | built, has_words=text in table.columns)


def _lists_segments(table: Table, found: _Found) -> bool:
    keys = found.keys() - {"id"}
    is_timed = {START, END} <= keys or {START, DURATION} <= keys
    is_timed |= any(isinstance(cell, list) for cell in _spans(table, found))
    return (
        is_timed
        and keys.isdisjoint(_OF_A_MANIFEST)
        and not keys.isdisjoint(("text", "word"))
        and all(str(key).isdigit() for key in table.columns.get("id", ()))
        and columns.id_columns(table, Source(""), "text") in ([], ["id"])
    )


def _one_recording(table: Table, file: File, found: _Found) -> Table:
    if START not in found:
        times = map(list, zip(*map(_start_and_end, _spans(table, found)), strict=True))
        table = replace(table, columns=table.columns | dict(zip((START, END), times, strict=True)))
        found = found | {START: START, END: END}
    segments = _segments(table, found, found.get("text") or found["word"])
    if table.format in ("csv", "tsv", "xlsx") and _are_milliseconds(segments):
        segments = [
            each._replace(start=(each.start or 0) / 1000, end=(each.end or 0) / 1000)
            for each in segments
        ]
    return one_recording(table.format, file, in_order(segments))


def _spans(table: Table, found: _Found) -> Cells:
    """Return Hugging Face's `[start, end]`, or Vosk's timed words, for each row."""
    return table.columns.get(found.get("timestamp") or found.get("result", ""), [])


def _start_and_end(span: object) -> tuple[object, object]:
    if not (isinstance(span, list) and span):
        return None, None
    first, last = span[0], span[-1]
    if isinstance(first, dict) and isinstance(last, dict):
        return first.get(START), last.get(END)
    return first, last


def _are_milliseconds(segments: list[Segment]) -> bool:
    """Return whether the times are whole and long, as in the CSV of whisper.cpp."""
    if any(each.start is None or each.end is None for each in segments):
        return False
    lengths = [float((each.end or 0) - (each.start or 0)) for each in segments]
    return all(map(float.is_integer, lengths)) and sum(lengths) >= 100 * len(lengths)


def _segments(table: Table, found: _Found, text: str) -> list[Segment]:
    absent = [None] * len(table)
    texts = as_texts(table, text) if text in table.columns else [""] * len(table)
    starts, ends, lengths = (
        as_seconds(table, found[x]) if x in found else absent for x in (START, END, DURATION)
    )
    if END not in found:
        pairs = zip(starts, lengths, strict=True)
        ends = [None if a is None or b is None else round(a + b, 6) for a, b in pairs]
    for row, (start, end) in enumerate(zip(starts, ends, strict=True)):
        if start is not None and end is not None and end < start:
            raise table.error(row, "the segment ends before it starts. Correct its times.")
    speakers, channels = (
        [as_key(cell) or None for cell in table.columns[found[x]]] if x in found else absent
        for x in (SPEAKER, CHANNEL)
    )
    return list(map(Segment, map(str.strip, texts), starts, ends, speakers, channels))
