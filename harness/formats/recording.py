"""One recording's text on any number of lines: Whisper's `.txt`, `.tsv` and console output."""

import re

from harness.formats.files import File
from harness.formats.table import Table, one_recording

_TSV_HEADER = "start\tend\ttext"
_CONSOLE_TIMES = re.compile(r"^\[[\d:.]+ --> [\d:.]+\]")


def recognizes(file: File) -> bool:
    first = next(filter(str.strip, file.head), "").strip()
    return first == _TSV_HEADER or bool(_CONSOLE_TIMES.match(first))


def read(file: File) -> Table:
    lines = [line for _, line in file.filled_lines()]
    if lines[:1] == [_TSV_HEADER]:
        lines = [" ".join(line.split("\t")[2:]) for line in lines[1:]]
    return one_recording("recording", file, (_CONSOLE_TIMES.sub("", line) for line in lines))
