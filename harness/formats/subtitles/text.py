"""One recording's text on any number of lines, which may start with times and speakers."""

import re
from itertools import islice

from harness.formats import markup
from harness.formats.files import File
from harness.formats.recording import CLOCK, clock, joined, one_recording, without_marks
from harness.formats.subtitles.labels import carried_on, without_names
from harness.formats.table import Table
from harness.transcripts.model import Segment

_TSV_HEADER = "start\tend\ttext"
_TSV_ROW = re.compile(r"(\d{1,12}(?:\.\d+)?)\t(\d{1,12}(?:\.\d+)?)(?:\t|$)")
_RANGE = re.compile(
    rf"\[\s*(?!\d+\s*-\s*\d+\s*\])({CLOCK})s?\s*(?:--?>|-)\s*({CLOCK})s?\s*\]"  # Whisper
    r"|(\d{1,6}\.\d{6})\t(\d{1,6}\.\d{6})(?:\t|$)"  # Audacity
    r"|(\d{1,6}\.\d+)s - (\d{1,6}\.\d+)s :"  # NeMo
)
_START = re.compile(rf"\[(?=\d+:){CLOCK}\]")
_NO_SPEECH = re.compile(r"Detect(?:ed|ing) language\b.*|\[(?:ar|al|ti|by|re|ve|length|offset):.*\]")
"""What Whisper prints before its segments, and the header of an LRC file."""
_SPEAKER_LINE = re.compile(r"(?i:speaker)(?::\s*(S\d+|UU)|[ _]?\d{1,3})")


def recognizes(file: File) -> bool:
    top = [markup.COLOUR.sub("", line).strip() for line in file.head[:3]]
    first = next((line for line in top if not _NO_SPEECH.fullmatch(line)), "")
    return first == _TSV_HEADER or _RANGE.match(first) is not None


def read(file: File) -> Table:
    lines = [markup.COLOUR.sub("", line).strip() for _, line in file.filled_lines()]
    if lines[:1] == [_TSV_HEADER]:
        rows = islice(file.filled_lines(), 1, None)
        return one_recording("recording", file, (_tsv_row(file, *row) for row in rows))
    segments = [without_marks(_segment(line, len(lines) == 1)) for line in lines]
    are_timed = any(_RANGE.match(line) or _START.match(line) for line in lines[:10])
    if are_timed:
        segments = _without_log(file, segments)
    markup.check_plain(file, [each.text for each in segments], "recording")
    return one_recording("recording", file, carried_on(without_names(segments, are_timed)))


def _segment(line: str, is_only_line: bool) -> Segment:
    if start := _START.match(line):
        return Segment(line[start.end() :])
    if times := _RANGE.match(line):
        begin, end = map(clock, filter(None, times.groups()))
        return Segment(line[times.end() :], begin, end)
    if not is_only_line and (label := _SPEAKER_LINE.fullmatch(line)):
        return Segment("", speaker=label[1] or line)
    return Segment(line)


def _tsv_row(file: File, number: int, line: str) -> Segment:
    if not (times := _TSV_ROW.match(line)):
        if "\t" in line:
            raise file.error(number, "expected a start and an end in milliseconds, then the text.")
        return Segment(line)  # Whisper writes a line break in a segment as it is.
    return Segment(line[times.end() :], float(times[1]) / 1000, float(times[2]) / 1000)


def _without_log(file: File, segments: list[Segment]) -> list[Segment]:
    """Return the segments of timed text. Lines without times, among lines with, are not speech."""
    groups: list[list[Segment]] = []
    is_timed = any(each.start is not None for each in segments)
    has_heading = False
    for each in segments:
        if each.start is not None:
            has_heading = not each.text  # Times on a line of their own, above their words.
        elif _NO_SPEECH.fullmatch(each.text):
            continue
        elif has_heading:
            groups[-1].append(each)
            continue
        elif is_timed and each.text and not file.source.format:
            found = f"a line without times ({each.text[:40]!r}) among timed ones, which is"
            raise markup.unknown_shape(file, found, "recording")
        groups.append([each])
    return [x[0]._replace(text=joined(x), speaker=carried_on(x)[-1].speaker) for x in groups]
