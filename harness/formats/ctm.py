"""sclite's ctm: recording, channel, start, duration, one word and an optional confidence."""

import re
import sys
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import NamedTuple

from harness.formats.files import File
from harness.formats.sclite import TIME, TIMED_WORDS, seconds
from harness.formats.table import Table, from_rows
from harness.transcripts.model import CHANNEL, RECORDING

LINE = re.compile(
    rf"(\S+)\s+(\S+)\s+({TIME}|\*)\s+({TIME}|\*)\s+(\S+)"
    r"(?:\s+(?:[-+\d.,eE]+|NA|nan|-?inf)(?:\s+\S+){0,2})?"  # confidence, type and speaker
)
_MARKS = {"<ALT_BEGIN>": "{", "<ALT>": "/", "<ALT_END>": "}"}


class _Lines(NamedTuple):
    """Every line of a file. Arrays keep millions of words small."""

    words: list[str]
    """With alternatives in the notation of trn."""
    starts: "array[float]"
    lengths: "array[float]"
    unspoken: set[int]
    """The marks of alternatives, and all but the first of those."""


@dataclass(slots=True, eq=False)
class _Channel:
    """One channel of one recording."""

    lines: _Lines
    first_line: int
    indexes: "array[int]"
    skipping: bool = False

    def has_alternatives(self) -> bool:
        return bool(self.lines.unspoken) and not self.lines.unspoken.isdisjoint(self.indexes)

    def text(self) -> str:
        order = self.indexes if self.has_alternatives() else self._by_time(self.indexes)
        return " ".join(map(self.lines.words.__getitem__, order))

    def _by_time(self, indexes: Iterable[int]) -> list[int]:
        return sorted(indexes, key=self.lines.starts.__getitem__)

    def __iter__(self) -> Iterator[tuple[float, str]]:
        """The time of each word's middle, and the word."""
        words, starts, lengths, unspoken = self.lines
        for n in self._by_time(filterfalse(unspoken.__contains__, self.indexes)):
            yield round(starts[n] + lengths[n] / 2, 6), words[n]


def read(file: File) -> Table:
    """A row for each channel of each recording."""
    lines = _Lines([], array("d"), array("d"), set())
    channels = _channels(file, lines)
    counts = Counter(recording for recording, _ in channels)

    def rows() -> Iterator[tuple[object, ...]]:
        for (recording, name), channel in channels.items():
            label = recording if counts[recording] == 1 else f"{recording}_{name}"
            yield channel.first_line, label, channel.text(), recording, name, channel

    table = from_rows("ctm", file, ("id", "text", RECORDING, CHANNEL, TIMED_WORDS), rows())
    return replace(table, sclite=bool(lines.unspoken))


def _channels(file: File, lines: _Lines) -> dict[tuple[str, str], _Channel]:
    words, starts, lengths, unspoken = lines
    channels: dict[tuple[str, str], _Channel] = {}
    for number, line in file.filled_lines(";;"):
        row = LINE.fullmatch(line)
        recording, name, start, length, word = row.groups() if row else "*****"
        mark = _MARKS.get(word.upper()) if word[0] == "<" else None
        if "*" in (start, length) and not mark:
            raise file.error(
                number, "expected recording, channel, start, duration, one word and a confidence."
            )
        key = recording, name
        channel = channels.get(key) or channels.setdefault(key, _Channel(lines, number, array("L")))
        if mark:
            channel.skipping = mark == "/"
            word, start, length = mark, "0", "0"
        if mark or channel.skipping:
            unspoken.add(len(words))
        channel.indexes.append(len(words))
        words.append(sys.intern(word))
        starts.append(seconds(start))
        lengths.append(seconds(length))
    return channels
