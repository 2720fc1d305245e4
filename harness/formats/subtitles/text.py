"""One recording's text on any number of lines: Whisper's `.txt`, `.tsv` and console output."""

import re

from harness.formats.files import File
from harness.formats.recording import CLOCK, clock, one_recording
from harness.formats.table import Table
from harness.transcripts.model import Segment

_TSV_HEADER = "start\tend\ttext"
_TSV_ROW = re.compile(r"(\d{1,12}(?:\.\d+)?)\t(\d{1,12}(?:\.\d+)?)(?:\t|$)")
_CONSOLE_TIMES = re.compile(rf"\[({CLOCK}) --> ({CLOCK})\]")


def recognizes(file: File) -> bool:
    first = file.head[0].strip()
    return first == _TSV_HEADER or bool(_CONSOLE_TIMES.match(first))


def read(file: File) -> Table:
    lines = [line for _, line in file.filled_lines()]
    if lines[:1] == [_TSV_HEADER]:
        return one_recording("recording", file, (_segment(x, _TSV_ROW, 1000) for x in lines[1:]))
    return one_recording("recording", file, (_segment(x, _CONSOLE_TIMES, 1) for x in lines))


def _segment(line: str, times: re.Pattern[str], per_second: int) -> Segment:
    if not (found := times.match(line)):
        return Segment(line)
    return Segment(line[found.end() :], clock(found[1]) / per_second, clock(found[2]) / per_second)
