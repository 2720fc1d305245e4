"""The JSON of Whisper, OpenAI's API, WhisperX, whisper.cpp, Hugging Face's pipeline and Vosk."""

from harness.formats import names
from harness.formats.recording import SpokenWord, one_turn, turns
from harness.formats.table import Record
from harness.formats.vendors.result import Recognition, spoken
from harness.transcripts.model import Segment


def read(document: Record) -> Recognition | None:
    if document.keys() & {*names.ID, *names.PATH, *names.OUTPUT}:
        return None  # A row of a manifest.
    parts = _objects(document, "segments", "transcription", "chunks")
    details = document.keys() & {"segments", "words", "chunks", "usage"} or _words(document)
    language = document.get("language")
    if any("speaker" in part and "start" in part for part in parts or ()):
        texts = None  # With diarization, `text` has the labels in it.
    elif "text" in document and (details or len(document) == 1):
        texts = [document["text"]]
    elif parts is None or any(isinstance(part.get("id"), str) for part in parts):
        return None
    else:
        texts = None
    if parts or texts is None:
        return Recognition(texts, list(map(segment, parts or ())), language)
    return Recognition(texts, turns(_spoken(document)), language)


def segment(part: Record) -> Segment:
    """Return a segment from an object with its text and, if known, times, speaker and words."""
    if offsets := part.get("offsets"):  # whisper.cpp
        start, end = offsets["from"] / 1000, offsets["to"] / 1000
    else:
        start, end = part.get("timestamp") or (part.get("start"), part.get("end"))
    found = spoken(part["text"], start, end, part.get("speaker"), part.get("channel"))
    said = one_turn(_spoken(part))
    times = said[1:3] if start is None else found[1:3]
    return Segment(found[0], *times, *found[3:], said.words)


def _spoken(holder: Record) -> list[SpokenWord]:
    return [
        spoken(text, word.get("start"), word.get("end"), word.get("speaker_id"))
        for word in _words(holder)
        if (text := (word.get("word") or word.get("text") or "").strip())
    ]


def _words(holder: Record) -> list[Record]:
    return _objects(holder, "words", "result") or []


def _objects(holder: Record, *keys: str) -> list[Record] | None:
    """Return the first of these values that is a list of objects."""
    lists = (value for value in map(holder.get, keys) if isinstance(value, list))
    return next((value for value in lists if set(map(type, value)) <= {dict}), None)
