"""Tables whose rows are segments: SegLST (meeteval, CHiME, NeMo), and one recording's own list."""

from collections import defaultdict

from harness.formats import columns, names
from harness.formats.files import File
from harness.formats.recording import in_order, one_recording, recordings
from harness.formats.table import Table
from harness.formats.values import as_ids, as_key, as_seconds, as_texts
from harness.transcripts.model import CHANNEL, END, SPEAKER, START, Segment

_WHISPER = {"seek", "tokens", "temperature", "avg_logprob", "compression_ratio", "no_speech_prob"}
_OF_A_SEGMENT = {"text", START, END, SPEAKER, CHANNEL, "words", "confidence", "score", *_WHISPER}


def as_recordings(table: Table, file: File) -> Table:
    """Return a row for each recording if the table lists segments, and else the table itself."""
    if file.source.id_field or file.source.text_field:
        return table
    found = {names.canonical_field(names.fold(name)): name for name in table.columns}
    has_text = bool(columns.named(table, names.TEXT))
    is_turn = {SPEAKER, START, END} <= found.keys()
    if "session_id" in found and not has_text and ("words" in found or is_turn):
        sessions: dict[str, list[Segment]] = defaultdict(list)
        segments = _segments(table, found, "words")
        for name, segment in zip(as_ids(table, found["session_id"]), segments, strict=True):
            sessions[name].append(segment)
        return recordings("seglst", file, sessions)
    # Whisper numbers its segments. Elsewhere an id names an utterance, and pairs it.
    numbered = {"id"} if file.in_folder or found.keys() & _WHISPER else set()
    if numbered and not all(str(key).isdigit() for key in table.columns.get("id", ())):
        return table
    if {"text", START, END} <= found.keys() <= _OF_A_SEGMENT | numbered:
        return one_recording(table.format, file, in_order(_segments(table, found, "text")))
    return table


def _segments(table: Table, found: dict[str, str], text: str) -> list[Segment]:
    absent = [None] * len(table)
    texts = as_texts(table, found[text]) if text in found else [""] * len(table)
    starts, ends = (as_seconds(table, found[x]) if x in found else absent for x in (START, END))
    lengths = [b - a for a, b in zip(starts, ends, strict=True) if a is not None and b is not None]
    if lengths and min(lengths) < 0:
        row = next(n for n, end in enumerate(ends) if end is not None and end < (starts[n] or 0))
        raise table.error(row, "the segment ends before it starts. Correct its times.")
    # whisper.cpp's CSV counts milliseconds.
    is_whole = table.format in ("csv", "tsv", "xlsx") and all(
        length.is_integer() for length in lengths
    )
    if text == "text" and lengths and is_whole and sum(lengths) >= 100 * len(lengths):
        starts, ends = ([time and time / 1000 for time in times] for times in (starts, ends))
    speakers, channels = (
        [as_key(cell) or None for cell in table.columns[found[x]]] if x in found else absent
        for x in (SPEAKER, CHANNEL)
    )
    return list(map(Segment, map(str.strip, texts), starts, ends, speakers, channels))
