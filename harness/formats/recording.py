"""Build the table of a file that holds whole recordings, from their segments or their words."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby, pairwise, repeat
from operator import attrgetter, itemgetter, sub

from harness.formats.files import File, split_name
from harness.formats.markup import COLOUR
from harness.formats.subtitles.labels import without_numbered_label
from harness.formats.table import SEGMENTS, Cells, Table
from harness.transcripts.model import RECORDING, Segment, TimedWords

SpokenWord = tuple[str, float | None, float | None, str | None, str | None]
"""Text, start, end, speaker and channel."""

LONGEST_PAUSE = 1.0
"""Seconds between two words that still count as speaking time."""

_NO_LETTER = re.compile(r"\W+")
CLOCK = r"(?:\d{1,6}:){0,2}\d{1,9}(?:[.,]\d{1,9})?"


def one_recording(
    format: str, file: File, segments: Iterable[Segment], text: str | None = None, **fields: object
) -> Table:
    """Return one row, named after the file. Its text is that of the segments, unless given."""
    spoken = [each for each in map(without_marks, segments) if each.text]
    record = {
        "id": split_name(file.name)[0],
        "text": joined(spoken) if text is None else without_marks(Segment(text)).text,
        **fields,
    }
    if any(each.start is not None or each.speaker for each in spoken):
        record[SEGMENTS] = spoken
    name = file.name
    return Table(format, {key: [value] for key, value in record.items()}, lambda _: name)


def recordings(format: str, file: File, found: dict[str, list[Segment]]) -> Table:
    """Return a row for each named recording."""
    segments = list(map(in_order, found.values()))
    texts = list(map(joined, segments))
    columns: dict[str, Cells] = {
        "id": [*found],
        "text": texts,
        RECORDING: [*found],
        SEGMENTS: segments,
    }
    name = file.name
    return Table(format, columns, lambda _: name)


def in_order(segments: list[Segment]) -> list[Segment]:
    """Return the segments by their start, or as they are if one has none."""
    if any(each.start is None for each in segments):
        return segments
    return sorted(segments, key=attrgetter("start"))


def joined(segments: Iterable[Segment]) -> str:
    return " ".join(each.text for each in segments if each.text)


def same_words(first: str, second: str) -> bool:
    """Return whether two texts differ only in case, spaces and punctuation."""
    return first == second or letters(first) == letters(second)


def letters(text: str) -> str:
    """Return a text without case, spaces and punctuation."""
    return _NO_LETTER.sub("", text).casefold()


def turns(words: Iterable[SpokenWord]) -> list[Segment]:
    """Return a segment for each run of words by one speaker on one channel, up to a long pause."""
    runs = (one_turn(list(run)) for _, run in groupby(words, itemgetter(3, 4)))
    return [part for run in runs for part in _between_pauses(run)]


def one_turn(words: list[SpokenWord]) -> Segment:
    """Return the words as one segment, by the first one's speaker."""
    if not words:
        return Segment("")
    texts, starts, ends, speakers, channels = map(list, zip(*words, strict=True))
    text = " ".join(texts)
    if None in starts or None in ends:
        return Segment(text, None, None, speakers[0], channels[0])
    return Segment(
        text, starts[0], max(ends), speakers[0], channels[0], TimedWords(texts, starts, ends)
    )


def _between_pauses(turn: Segment) -> Iterator[Segment]:
    texts, starts, ends = turn.words or ([], [], [])
    cuts = [n for n, gap in enumerate(map(sub, starts[1:], ends), 1) if gap > LONGEST_PAUSE]
    if not cuts:
        yield turn
        return
    for a, b in pairwise([0, *cuts, len(texts)]):
        timed = TimedWords(texts[a:b], starts[a:b], ends[a:b])
        yield Segment(
            " ".join(timed.texts), starts[a], max(timed.ends), turn.speaker, turn.channel, timed
        )


def words_of(segments: Iterable[Segment]) -> Iterator[SpokenWord]:
    """Yield every word. Without times of their own, words share their segment's by their length."""
    for each in segments:
        if each.words:
            yield from zip(*each.words, repeat(each.speaker), repeat(each.channel), strict=False)
            continue
        texts = each.text.split()
        times: list[float | None] = [None] * (len(texts) + 1)
        if texts and each.start is not None and each.end is not None:
            places = list(accumulate(map(len, texts), initial=0))
            times = [each.start + (each.end - each.start) * n / places[-1] for n in places]
        for n, text in enumerate(texts):
            yield text, times[n], times[n + 1], each.speaker, each.channel


def clock(time: str) -> float:
    """Return the seconds of `1.5`, `01:02.5` or `1:02:03,500`."""
    seconds = 0.0
    for part in time.replace(",", ".").split(":"):
        seconds = 60 * seconds + float(part)
    return round(seconds, 6)


def without_marks(segment: Segment) -> Segment:
    """Return a segment without the colours and labels that WhisperX and whisper.cpp write."""
    text = COLOUR.sub("", segment.text).replace("[SPEAKER_TURN]", "").strip()
    return without_numbered_label(segment if text == segment.text else segment._replace(text=text))
