"""Build the table of a file that holds one recording, from its segments or its words."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from harness.formats.files import File, split_name
from harness.formats.table import SEGMENTS, Table
from harness.transcripts.model import Segment, TimedWords

SpokenWord = tuple[str, float | None, float | None, str | None, str | None]
"""Text, start, end, speaker and channel."""

CLOCK = r"(?:\d{1,6}:){0,2}\d{1,9}(?:[.,]\d{1,9})?"
# What WhisperX and whisper.cpp write into a segment: speaker labels, and colours for a terminal.
_NOT_SPEECH = re.compile(r"\[SPEAKER_TURN\]|\x1b\[[\d;]*m")
_LABEL = re.compile(r"\[(SPEAKER_\d+)\]:?|\(speaker ([\d?])\)")


def one_recording(
    format: str, file: File, segments: Iterable[Segment], text: str | None = None, **fields: object
) -> Table:
    """Return one row, named after the file. Its text is that of the segments, unless given."""
    spoken = [each for each in map(_without_marks, segments) if each.text]
    record = {
        "id": split_name(file.name)[0],
        "text": joined(spoken) if text is None else _without_marks(Segment(text)).text,
        **fields,
    }
    if any(each.start is not None or each.speaker for each in spoken):
        record[SEGMENTS] = spoken
    name = file.name
    return Table(format, {key: [value] for key, value in record.items()}, lambda _: name)


def joined(segments: Iterable[Segment]) -> str:
    return " ".join(each.text for each in segments if each.text)


def turns(words: Iterable[SpokenWord]) -> list[Segment]:
    """Return a segment for each run of words by one speaker on one channel."""
    segments = []
    for (speaker, channel), run in groupby(words, itemgetter(3, 4)):
        texts, starts, ends, _, _ = map(list, zip(*run, strict=True))
        segment = Segment(" ".join(texts), speaker=speaker, channel=channel)
        if None not in starts and None not in ends:
            timed = TimedWords(texts, starts, ends)
            segment = segment._replace(start=starts[0], end=max(ends), words=timed)
        segments.append(segment)
    return segments


def words_of(segments: Iterable[Segment]) -> Iterator[SpokenWord]:
    """Yield the timed words of the segments."""
    for each in segments:
        for text, start, end in zip(*each.words or (), strict=True):
            yield text, start, end, each.speaker, each.channel


def clock(time: str) -> float:
    """Return the seconds of `1.5`, `01:02.5` or `1:02:03,500`."""
    parts = reversed(time.replace(",", ".").split(":"))
    return round(sum(float(part) * 60.0**n for n, part in enumerate(parts)), 6)


def _without_marks(segment: Segment) -> Segment:
    text = _NOT_SPEECH.sub("", segment.text).strip()
    if label := _LABEL.match(text):
        return segment._replace(text=text[label.end() :].strip(), speaker=label[1] or label[2])
    return segment._replace(text=text)
