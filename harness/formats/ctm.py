"""sclite's ctm: recording, channel, start, duration, one word and an optional confidence."""

import re
import sys
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from harness.formats.files import File
from harness.formats.sclite import TIME, TIMED_WORDS, seconds
from harness.formats.table import Table, from_rows
from harness.transcript import CHANNEL, RECORDING

LINE = re.compile(
    rf"(\S+)\s+(\S+)\s+({TIME}|\*)\s+({TIME}|\*)\s+(\S+)"
    r"(?:\s+(?:[-+\d.,eE]+|NA|nan|-?inf)(?:\s+\S+){0,2})?"  # confidence, type and speaker
)
_MARKS = {"<ALT_BEGIN>": "{", "<ALT>": "/", "<ALT_END>": "}"}


@dataclass(slots=True, eq=False)
class _Channel:
    """One channel of one recording. Arrays keep millions of words small."""

    line: int
    written: list[str] = field(default_factory=list)
    """In the file's order, with alternatives in the notation of trn."""
    words: list[str] = field(default_factory=list)
    """Of alternatives, only the first."""
    starts: "array[float]" = field(default_factory=lambda: array("d"))
    lengths: "array[float]" = field(default_factory=lambda: array("d"))
    skipping: bool = False

    def order(self) -> list[int]:
        return sorted(range(len(self.words)), key=self.starts.__getitem__)

    def __iter__(self) -> Iterator[tuple[float, str]]:
        """The time of each word's middle, and the word."""
        for n in self.order():
            yield round(self.starts[n] + self.lengths[n] / 2, 6), self.words[n]


def read(file: File) -> Table:
    """A row for each channel of each recording."""
    channels = _channels(file)
    counts = Counter(recording for recording, _ in channels)
    rows, alternatives = [], False
    for (recording, name), channel in channels.items():
        marked = len(channel.written) > len(channel.words)
        alternatives |= marked
        words = channel.written if marked else map(channel.words.__getitem__, channel.order())
        label = recording if counts[recording] == 1 else f"{recording}_{name}"
        rows.append((channel.line, label, " ".join(words), recording, name, channel))
    table = from_rows("ctm", file, ("id", "text", RECORDING, CHANNEL, TIMED_WORDS), rows)
    return replace(table, sclite=alternatives)


def _channels(file: File) -> dict[tuple[str, str], _Channel]:
    channels: dict[tuple[str, str], _Channel] = {}
    for number, line in file.filled_lines(";;"):
        row = LINE.fullmatch(line)
        recording, name, start, length, word = row.groups() if row else "*****"
        mark = _MARKS.get(word.upper()) if word[0] == "<" else None
        if "*" in (start, length) and not mark:
            raise file.error(
                number, "expected recording, channel, start, duration, one word and a confidence."
            )
        key, word = (recording, name), sys.intern(word)
        channel = channels.get(key) or channels.setdefault(key, _Channel(number))
        channel.written.append(mark or word)
        if mark:
            channel.skipping = mark == "/"
        elif not channel.skipping:
            channel.words.append(word)
            channel.starts.append(seconds(start))
            channel.lengths.append(seconds(length))
    return channels
