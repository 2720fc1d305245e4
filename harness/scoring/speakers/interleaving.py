"""Ordering the words of overlapping speakers as the output has them.

Each speaker's words keep their order, and a turn that ends before another starts comes first.
Trying every such order is out of reach once three people talk at once, so a beam search builds
them word by word. Each order carries its row of the edit distance table against the output.
"""

from collections.abc import Sequence
from functools import cache
from itertools import groupby, islice
from math import inf
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from harness.scoring.speakers.segments import Words, by_speaker, span, text_of
from harness.transcripts.model import Segment

PAUSE = 1.0
"""Seconds. A speaker's segments that follow each other more closely are one turn."""
_BEAM = 24
_MOST_STEPS = 3 * _BEAM
_MARGIN = 32
"""Output words that a row covers on each side of the best order's place."""
_LOST = 16
"""After this many errors without three hits in a row, the plain alignment gives that place."""
_FAR = 2**30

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


class _Order(NamedTuple):
    """The words so far, as the last one's speaker and the order before it."""

    speaker: int
    before: "_Order | None"
    used: tuple[int, ...]
    """How many words of each speaker it holds."""
    switches: int


def interleave(reference: Sequence[Segment], output: str, words: Words) -> list[Segment]:
    """Return the reference's segments, cut and ordered to fit the output best."""
    streams = [_words_of(own) for own in by_speaker(s for s in reference if s.text).values()]

    @cache
    def code(word: str) -> int:
        return hash(tuple(words(word)))

    said, heard = ([code(w) for w in _split(text)] for text in (text_of(reference), output))
    codes = [[code(word.text) for word in stream] for stream in streams]
    order = _search(streams, codes, heard, _expected_places(said, heard, sum(map(len, codes))))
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
    starts = [(block.src_start, block.dest_start) for block in blocks]
    places = np.interp(range(1, count + 1), *zip(*starts, (len(said), len(heard)), strict=True))
    return list(map(int, places))


def _search(
    streams: list[list[_Word]], codes: list[list[int]], heard: list[int], expected: list[int]
) -> list[int]:
    """Return the speaker of each word of the best order that was found."""
    # A last word that never starts saves testing for the end of a stream.
    starts = [[word.start for word in stream] + [inf] for stream in streams]
    ends = [[word.end for word in stream] + [inf] for stream in streams]
    output = np.array([0, *heard])
    orders = [_Order(-1, None, (0,) * len(streams), 0)]
    rows, low, place = np.zeros((1, 1), np.int64), 0, 0
    edits = errors_since = hits_in_a_row = 0
    for plain_place in expected:
        possible = (
            (n, speaker)
            for n, order in enumerate(orders)
            for speaker in _may_speak(order.used, starts, ends)
        )
        steps = list(islice(possible, _MOST_STEPS))
        shift = max((place if errors_since < _LOST else plain_place) - _MARGIN - low, 0)
        low += shift
        said = np.array([codes[speaker][orders[n].used[speaker]] for n, speaker in steps])
        hits = said[:, None] == output[low : low + 2 * _MARGIN]
        rows = _next_rows(rows[[n for n, _ in steps]], shift, hits)
        costs = rows + np.arange(low, low + hits.shape[1])
        orders, chosen = _best_orders(orders, steps, costs)
        rows, best = rows[chosen], costs[chosen[0]]
        hits_in_a_row = hits_in_a_row + 1 if best.min() == edits else 0
        errors_since = 0 if hits_in_a_row >= 3 else errors_since + (not hits_in_a_row)
        place, edits = low + int(best.argmin()), best.min()
    speakers, order = [], orders[0]
    while order.before:
        speakers.append(order.speaker)
        order = order.before
    return speakers[::-1]


def _may_speak(
    used: tuple[int, ...], starts: list[list[float]], ends: list[list[float]]
) -> list[int]:
    """Return the speakers whose next turn starts before any unfinished turn has ended."""
    first_end = min(map(list.__getitem__, ends, used))
    return [
        speaker
        for speaker, n in enumerate(used)
        if starts[speaker][n] < first_end or ends[speaker][n] == first_end
    ]


def _next_rows(rows: NDArray[np.int64], shift: int, hits: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Return the rows after one more word, in a window that starts `shift` columns later.

    A cell holds the edits less its column, so an insertion repeats the cell on its left.
    """
    before = rows.take(np.arange(shift - 1, shift + hits.shape[1]), axis=1, mode="clip")
    if not shift:
        before[:, 0] = _FAR
    return np.minimum.accumulate(np.minimum(before[:, 1:] + 1, before[:, :-1] - hits), axis=1)


def _best_orders(
    orders: list[_Order], steps: list[tuple[int, int]], costs: NDArray[np.int64]
) -> tuple[list[_Order], list[int]]:
    """Return the best longer orders and their steps. Of those with the same words, one stays."""
    switches = [orders[n].switches + (orders[n].speaker != speaker) for n, speaker in steps]
    ranks = list(zip(costs.min(axis=1).tolist(), costs.sum(axis=1).tolist(), switches, strict=True))
    kept: dict[tuple[int, ...], _Order] = {}
    chosen: list[int] = []
    for step in sorted(range(len(steps)), key=ranks.__getitem__):
        n, speaker = steps[step]
        before = orders[n].used
        used = (*before[:speaker], before[speaker] + 1, *before[speaker + 1 :])
        if used not in kept and len(kept) < _BEAM:
            kept[used] = _Order(speaker, orders[n], used, switches[step])
            chosen.append(step)
    return list(kept.values()), chosen
