"""Lhotse: cuts, which nest their supervisions, and the recordings beside a list of those."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from harness.formats.files import File, open_file
from harness.formats.source import Source
from harness.formats.table import AUDIO_FILES, Cells, Record
from harness.formats.tables.jsontext import decode_lines
from harness.transcripts.model import CUT

_MALFORMED = (TypeError, KeyError, AttributeError, OverflowError)


def is_cut(record: Record) -> bool:
    return "supervisions" in record or ("tracks" in record and record.get("type") == "MixedCut")


def supervisions(
    file: File, cuts: list[Record], lines: Sequence[int]
) -> tuple[list[Record], list[int]]:
    """Return a row for each supervision, and its line. A cut with none is an empty transcript."""
    rows, numbers = [], []
    for cut, line in zip(cuts, lines, strict=True):
        try:
            found = list(_supervisions(cut, 0)) or [
                {"id": cut["id"], "text": "", "start": 0, "duration": cut.get("duration")}
            ]
            rows += [row | {CUT: cut["id"]} for row in found]
        except _MALFORMED as error:
            raise file.error(line, "not a Lhotse cut. Write the manifest again.") from error
        numbers += [line] * len(found)
    return rows, numbers


def audio_beside(file: File, columns: dict[str, Cells]) -> dict[str, Cells]:
    """Return the audio files of `x_supervisions.jsonl` from the `x_recordings.jsonl` beside it."""
    path = Path(file.name)
    if (
        "recording_id" not in columns
        or "supervisions" not in path.name
        or ".jsonl" not in path.name
    ):
        return {}
    path = path.with_name(path.name.replace("supervisions", "recordings"))
    if not path.is_file():
        return {}
    listed = open_file(Source(path))
    channels = columns.get("channel") or [None] * len(columns["recording_id"])
    try:
        recordings = {
            x["id"]: x for n, text in listed.blocks() for x in decode_lines(text, listed, n)[0]
        }
        rows = zip(map(recordings.get, columns["recording_id"]), channels, strict=True)
        return {AUDIO_FILES: [_audio_file(*row) for row in rows]}
    except _MALFORMED as error:
        raise listed.error(None, "not Lhotse's recordings. Write the manifest again.") from error


def _supervisions(cut: Record, offset: float, is_mixed: bool = False) -> Iterator[Record]:
    for track in cut.get("tracks", ()):
        yield from _supervisions(track["cut"], offset + track.get("offset", 0), is_mixed=True)
    for segment in cut.get("supervisions", ()):
        # A supervision's start counts from its cut's, and a mixed cut has no one file.
        start = round(offset + cut.get("start", 0) + segment.get("start", 0), 6)
        audio = None if is_mixed else _audio_file(cut.get("recording"), segment.get("channel"))
        yield {**(segment.get("custom") or {}), **segment, "start": start, AUDIO_FILES: audio}


def _audio_file(recording: Record | None, channel: object) -> str | None:
    """Return the one file that holds the channel. A source may also be a command or an address."""
    sources = (recording or {}).get("sources", [])
    if len(sources) > 1:
        sources = [each for each in sources if each["channels"] in (channel, [channel])]
    return str(sources[0]["source"]) if [each["type"] for each in sources] == ["file"] else None
