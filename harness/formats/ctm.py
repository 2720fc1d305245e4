"""sclite's ctm: recording, channel, start, duration, one word and an optional confidence."""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from operator import itemgetter

from harness.formats.files import File
from harness.formats.sclite import TIME, seconds
from harness.formats.table import Table, from_rows
from harness.transcript import CHANNEL, RECORDING

LINE = re.compile(
    rf"(\S+)\s+(\S+)\s+({TIME}|\*)\s+({TIME}|\*)\s+(\S+)"
    r"(?:\s+(?:[-+\d.,eE]+|NA|nan|-?inf)(?:\s+\S+){0,2})?"  # confidence, type and speaker
)
TIMED_WORDS = "timed words"
"""The column that holds each word's start, its middle and the word."""

_MARKS = {"<ALT_BEGIN>": "{", "<ALT>": "/", "<ALT_END>": "}"}


@dataclass
class _Channel:
    line: int
    written: list[str] = field(default_factory=list)
    """In the file's order, with alternatives in the notation of trn."""
    timed: list[tuple[float, float, str]] = field(default_factory=list)
    """Of alternatives, only the first."""
    skipping: bool = False


def read(file: File) -> Table:
    """A row for each channel of each recording."""
    channels: dict[tuple[str, ...], _Channel] = {}
    for number, line in file.filled_lines(";;"):
        row = LINE.fullmatch(line)
        mark = row and _MARKS.get(row[5].upper())
        if not row or ("*" in row.group(3, 4) and not mark):
            raise file.error(
                number, "expected recording, channel, start, duration, one word and a confidence."
            )
        key, word = row.group(1, 2), sys.intern(row[5])
        channel = channels.get(key) or channels.setdefault(key, _Channel(number))
        channel.written.append(mark or word)
        if mark:
            channel.skipping = mark == "/"
        elif not channel.skipping:
            start = seconds(row[3])
            channel.timed.append((start, round(start + seconds(row[4]) / 2, 6), word))

    counts = Counter(recording for recording, _ in channels)
    rows, alternatives = [], False
    for (recording, name), channel in channels.items():
        channel.timed.sort(key=itemgetter(0))
        marked = len(channel.written) > len(channel.timed)
        alternatives |= marked
        text = " ".join(channel.written if marked else map(itemgetter(2), channel.timed))
        label = recording if counts[recording] == 1 else f"{recording}_{name}"
        rows.append((channel.line, label, text, recording, name, channel.timed))
    table = from_rows("ctm", file, ("id", "text", RECORDING, CHANNEL, TIMED_WORDS), rows)
    return replace(table, sclite=alternatives)
