"""Lhotse cuts, which nest their supervisions. A manifest of supervisions is plain JSON Lines."""

from collections.abc import Iterator, Sequence

from harness.formats.files import File
from harness.formats.table import AUDIO_FILES, Record
from harness.transcripts.model import CUT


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
        except (TypeError, KeyError, AttributeError, OverflowError) as error:
            raise file.error(line, "not a Lhotse cut. Write the manifest again.") from error
        numbers += [line] * len(found)
    return rows, numbers


def _supervisions(cut: Record, offset: float, is_mixed: bool = False) -> Iterator[Record]:
    for track in cut.get("tracks", ()):
        yield from _supervisions(track["cut"], offset + track.get("offset", 0), is_mixed=True)
    # A mixed cut has no one file, and a source may also be a command or an address.
    sources = [] if is_mixed else (cut.get("recording") or {}).get("sources", [])
    audio = str(sources[0]["source"]) if [each["type"] for each in sources] == ["file"] else None
    for segment in cut.get("supervisions", ()):
        # A supervision's start counts from its cut's.
        start = round(offset + cut.get("start", 0) + segment.get("start", 0), 6)
        yield {**(segment.get("custom") or {}), **segment, "start": start, AUDIO_FILES: audio}
