"""Ordering the words of overlapping speakers as the output has them."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

import regex

from harness.scoring.speakers.beam import find_places
from harness.scoring.speakers.precedence import Precedence, Turn
from harness.scoring.speakers.segments import Words, span, speaker_of
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Segment

PAUSE = 1.0
"""Seconds. A speaker's segments that follow each other more closely are one turn."""
MAX_AT_ONCE = 100
"""Speakers of a reference who talk at the same time."""

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
# What another speaker cannot interrupt: alternatives, a tag, a word, or one unspaced character.
_WORD = regex.compile(
    rf"((?:(\{{(?:[^{{}}]++|(?2))*\}})|\[[^][]*\]\S*|[{_UNSPACED}]\p{{P}}*|[^\s{_UNSPACED}]+)\s*)"
)


def interleave(reference: Sequence[Segment], output: str, words: Words) -> list[Segment]:
    """Return the reference's segments, given by their start, cut and ordered to fit the output."""
    codes: dict[tuple[str, ...], int] = {(): 0}

    @cache
    def code(word: str) -> int:
        """Return one number for all words that are normalized alike, and 0 for a filler."""
        return codes.setdefault(tuple(words(word)), len(codes))

    segments = [segment for segment in reference if segment.text]
    turns, turn_of = _turns(segments)
    texts, owners = [], []
    for n, segment in enumerate(segments):
        own = _split(segment.text)
        texts += own
        owners += [n] * len(own)
    said, heard = list(map(code, texts)), list(filter(None, map(code, _split(output))))
    spoken = [n for n, each in enumerate(said) if each]
    if not spoken:
        return segments
    word_turns = [turn_of[n] for n in owners]
    order = Precedence(turns, [word_turns[n] for n in spoken])
    found = find_places(order, [said[n] for n in spoken], heard)
    places = Precedence(turns, word_turns).earliest({spoken[n]: at for n, at in found.items()})
    ordered = sorted(range(len(texts)), key=places.__getitem__)
    return [
        segments[n]._replace(text="".join(map(texts.__getitem__, run)).rstrip(), words=None)
        for n, run in groupby(ordered, owners.__getitem__)
    ]


def _split(text: str) -> list[str]:
    """Return the raw words, each with the space after it."""
    if text.isascii() and "{" not in text and "[" not in text:
        return [f"{word} " for word in text.split()]
    return [word for word, _ in _WORD.findall(f"{text} ")]


def _turns(segments: list[Segment]) -> tuple[list[Turn], list[int]]:
    """Return the turns, and the position among them of each segment's."""
    spans: list[tuple[float, float]] = []
    latest: dict[str, int] = {}
    turn_of = []
    for segment in segments:
        speaker, (start, end) = speaker_of(segment), span(segment)
        if speaker in latest and start < (turn := spans[latest[speaker]])[1] + PAUSE:
            spans[latest[speaker]] = turn[0], max(end, turn[1])
        else:
            latest[speaker] = len(spans)
            spans.append((start, end))
        turn_of.append(latest[speaker])
    return list(_in_tracks(spans)), turn_of


def _in_tracks(spans: list[tuple[float, float]]) -> Iterator[Turn]:
    """Yield each turn in the first track that is free at its start."""
    ends: dict[int, float] = {}
    for start, end in spans:
        track = next((track for track, until in ends.items() if until <= start), len(ends))
        if track == MAX_AT_ONCE:
            raise HarnessError(
                f"at {start:.0f} s, more speakers talk at once than the limit of {MAX_AT_ONCE}. "
                "Check the reference's times."
            )
        ends[track] = end
        yield Turn(track, start, end)
