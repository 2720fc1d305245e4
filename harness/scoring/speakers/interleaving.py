"""Ordering the words of overlapping speakers as the output has them.

Each speaker's words keep their order, and a turn that ends before another starts comes first.
"""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
import regex
from rapidfuzz.distance import Levenshtein

from harness.scoring.speakers.beam import Slot, search
from harness.scoring.speakers.segments import Words, by_speaker, span, text_of
from harness.transcripts.model import Segment

PAUSE = 1.0
"""Seconds. A speaker's segments that follow each other more closely are one turn."""

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
# What another speaker cannot interrupt: alternatives, a tag, a word, or one unspaced character.
_WORD = regex.compile(
    rf"(?:(\{{(?:[^{{}}]++|(?1))*\}})|\[[^][]*\]\S*|[{_UNSPACED}]\p{{P}}*|[^\s{_UNSPACED}]+)\s*"
)


class _Word(NamedTuple):
    text: str
    """Raw, with the space after it."""
    segment: Segment
    start: float
    end: float
    """Of its turn."""


def interleave(reference: Sequence[Segment], output: str, words: Words) -> list[Segment]:
    """Return the reference's segments, cut and ordered to fit the output best."""
    streams = [_words_of(own) for own in by_speaker(s for s in reference if s.text).values()]

    @cache
    def code(word: str) -> int:
        return hash(tuple(words(word)))

    said, heard = ([code(w) for w in _split(text)] for text in (text_of(reference), output))
    coded = [[Slot(code(word.text), word.start, word.end) for word in own] for own in streams]
    order = search(coded, heard, _expected_places(said, heard, sum(map(len, coded))))
    remaining = [iter(stream) for stream in streams]
    ordered = (next(remaining[speaker]) for speaker in order)
    return [
        segment._replace(text="".join(word.text for word in run).rstrip(), words=None)
        for segment, run in groupby(ordered, key=lambda word: word.segment)
    ]


def _split(text: str) -> list[str]:
    return [match[0] for match in _WORD.finditer(f"{text} ")]


def _words_of(segments: list[Segment]) -> list[_Word]:
    turns: list[tuple[float, float, list[Segment]]] = []
    for segment in segments:
        start, end = span(segment)
        parts: list[Segment] = []
        if turns and start < turns[-1][1] + PAUSE:
            start, earlier_end, parts = turns.pop()
            end = max(end, earlier_end)
        parts.append(segment)
        turns.append((start, end, parts))
    return [
        _Word(text, part, start, end)
        for start, end, parts in turns
        for part in parts
        for text in _split(part.text)
    ]


def _expected_places(said: list[int], heard: list[int], count: int) -> list[int]:
    """Return the output's position after each of `count` words, going by the plain alignment."""
    blocks = Levenshtein.opcodes(said, heard)
    in_said = [*(block.src_start for block in blocks), len(said)]
    in_heard = [*(block.dest_start for block in blocks), len(heard)]
    return list(map(int, np.interp(range(1, count + 1), in_said, in_heard)))
