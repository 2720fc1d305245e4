"""One recording's text on any number of lines, which may start with times and speakers."""

import re

from harness.formats import markup
from harness.formats.files import File
from harness.formats.recording import CLOCK, clock, one_recording, without_marks
from harness.formats.subtitles.labels import carried_on, without_names
from harness.formats.table import Table
from harness.transcripts.model import Segment

_TSV_HEADER = "start\tend\ttext"
_TSV_ROW = re.compile(r"(\d{1,12}(?:\.\d+)?)\t(\d{1,12}(?:\.\d+)?)(?:\t|$)")
_AUDACITY_ROW = re.compile(r"(\d{1,6}\.\d{6})\t(\d{1,6}\.\d{6})(?:\t|$)")
_RANGE = re.compile(rf"\[\s*({CLOCK})s?\s*(?:--?>|-)\s*({CLOCK})s?\s*\]")
_START = re.compile(rf"\[(?=\d+:){CLOCK}\]")
_NOT_ONLY_WORDS = re.compile(r"[:：|\t\x1b\0\ufeff\[{(@=/]")


def recognizes(file: File) -> bool:
    first = without_marks(Segment(file.head[0])).text
    return first == _TSV_HEADER or bool(_RANGE.match(first) or _AUDACITY_ROW.match(first))


def read(file: File) -> Table:
    lines = [line for _, line in file.filled_lines()]
    if lines[:1] == [_TSV_HEADER]:
        return one_recording("recording", file, (_timed(x, _TSV_ROW, 1000) for x in lines[1:]))
    segments = [without_marks(_segment(line)) for line in lines]
    markup.check_plain(file, [each.text for each in segments], "recording")
    named = carried_on(without_names(segments) if len(segments) > 1 else segments)
    if any(each.start is not None for each in segments) or not any(":" in x.text for x in segments):
        return one_recording("recording", file, named)
    # Whether a name in bare text is a word is the normalizer's to say, as it is in a table.
    return one_recording("recording", file, named, "\n".join(x.text for x in segments if x.text))


def only_words(content: bytes) -> str | None:
    """Return a UTF-8 file's text if it is one line that no reader would take anything from."""
    try:
        text = content.decode().strip()
    except UnicodeError:
        return None
    return None if "\n" in text or "\r" in text or _NOT_ONLY_WORDS.search(text) else text


def _segment(line: str) -> Segment:
    line = markup.COLOUR.sub("", line).strip()
    if start := _START.match(line):
        return Segment(line[start.end() :])
    return _timed(line, _RANGE if line.startswith("[") else _AUDACITY_ROW, 1)


def _timed(line: str, times: re.Pattern[str], per_second: int) -> Segment:
    if not (found := times.match(line)):
        return Segment(line)
    return Segment(line[found.end() :], clock(found[1]) / per_second, clock(found[2]) / per_second)
