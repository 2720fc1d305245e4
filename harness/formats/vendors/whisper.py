"""The JSON of Whisper, OpenAI's API, WhisperX and whisper.cpp."""

from harness.formats import names
from harness.formats.recording import turns
from harness.formats.table import Record
from harness.formats.vendors.result import Recognition, spoken
from harness.transcripts.model import Segment


def read(document: Record) -> Recognition | None:
    if document.keys() & {*names.ID, *names.PATH, *names.OUTPUT}:
        return None  # A row of a manifest.
    found = document.get("segments", document.get("transcription"))
    parts = found if isinstance(found, list) and set(map(type, found)) <= {dict} else None
    details = document.keys() & {"segments", "words", "chunks", "usage"}
    if "text" in document and (details or len(document) == 1):
        texts = [document["text"]]
    elif parts is not None and not any(isinstance(part.get("id"), str) for part in parts):
        texts = None
    else:
        return None
    return Recognition(texts, list(map(_segment, parts or ())), document.get("language"))


def _segment(part: Record) -> Segment:
    if offsets := part.get("offsets"):  # whisper.cpp
        return Segment(*spoken(part["text"], offsets["from"], offsets["to"], per_second=1000))
    words = turns(
        spoken(word.get("word", word.get("text")).strip(), word.get("start"), word.get("end"))
        for word in part.get("words") or ()
    )
    found = spoken(part["text"], part.get("start"), part.get("end"), part.get("speaker"))
    return Segment(*found, words[0].words if words else None)
