"""sclite's ctm: recording, channel, start, duration, one word and an optional confidence."""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from operator import itemgetter

from harness.formats.files import File
from harness.formats.nist import sclite
from harness.formats.nist.sclite import TIME, start_and_end
from harness.formats.recording import SpokenWord, joined, turns
from harness.formats.table import SEGMENTS, Table, from_rows
from harness.transcripts.model import CHANNEL, RECORDING

_CONFIDENCE = re.compile(r"[-+\d.,eE]+|<?NA>?|nan|-?inf")
_LINE = re.compile(  # The word's type and its speaker may follow the confidence.
    rf"(\S+)\s+(\S+)\s+({TIME}|\*)\s+({TIME}|\*)\s+\S+(?:\s+(?:{_CONFIDENCE.pattern})(?:\s+\S+){{0,2}})?"
)
_MARKS = {"<ALT_BEGIN>": "{", "<ALT>": "/", "<ALT_END>": "}"}


@dataclass
class _Channel:
    first_line: int
    written: list[str] = field(default_factory=list)
    """Every word in the file's order, with alternatives in the notation of trn."""
    spoken: list[SpokenWord] = field(default_factory=list)
    """Of alternatives, only the first."""
    last_mark: str = ""


def recognizes(file: File) -> bool:
    # The first word of an stm could pass for a ctm's, if its speaker is a number.
    return sclite.has_times(file, _LINE, 3) and not any(
        re.fullmatch(r"(?:\S+\s+){3}(?:[\d.]+\s+){2}(?!lex\b)\D.*", x.strip()) for x in file.head
    )


def read(file: File) -> Table:
    """Return a row for each channel of each recording."""
    channels = _channels(file)
    counts = Counter(recording for recording, _ in channels)
    rows = []
    for (recording, name), channel in channels.items():
        segments = turns(sorted(channel.spoken, key=itemgetter(1)))
        channel.spoken.clear()
        text = " ".join(channel.written) if channel.last_mark else joined(segments)
        label = recording if counts[recording] == 1 else f"{recording}_{name}"
        rows.append((channel.first_line, label, text, recording, name, segments))
    table = from_rows("ctm", file, ("id", "text", RECORDING, CHANNEL, SEGMENTS), rows)
    return replace(table, sclite=any(channel.last_mark for channel in channels.values()))


def _channels(file: File) -> dict[tuple[str, str], _Channel]:
    channels: dict[tuple[str, str], _Channel] = {}
    for number, line in file.filled_lines(";;"):
        try:
            recording, name, begin, length, word, *more = line.split()
            mark = _MARKS.get(word.upper()) if word[0] == "<" else None
            start, end = (0, 0) if mark else start_and_end(begin, length)
            if more and (len(more) > 3 or not _CONFIDENCE.fullmatch(more[0])):
                raise ValueError(more)
        except ValueError:
            raise file.error(
                number, "expected recording, channel, start, duration, one word and a confidence."
            ) from None
        key, word = (recording, name), sys.intern(mark or word)
        channel = channels.get(key) or channels.setdefault(key, _Channel(number))
        channel.written.append(word)
        if mark:
            channel.last_mark = mark
        elif channel.last_mark != "/":
            channel.spoken.append((word, start, end, more[2] if len(more) > 2 else None, name))
    return channels
