"""Corrections to the raw text of references, made from what most runs agree on."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import multimode
from typing import NamedTuple

from harness.align.origins import origins
from harness.diagnosis.disputes import Place
from harness.diagnosis.references import disputed_places
from harness.normalizers import is_unspaced, join_words
from harness.scoring.batches import Words
from harness.scoring.run import Run

WHOLE_WORDS = 60
"""A reference up to this long is reviewed whole. A longer one is reviewed passage by passage."""
PASSAGE_WORDS = 20
CONTEXT_WORDS = 8
_MARKS = re.compile(r"^([\"“‘'(¿¡]*)(.*?)([\"”’'),.;:!?…。，、？！]*)$", re.DOTALL)


@dataclass(frozen=True)
class Proposal:
    """A passage of one reference, and how most runs heard it."""

    row: int
    start: int
    stop: int
    """The passage's place in the raw reference, in characters."""
    tokens: range
    """Its place among the normalized words."""
    text: str
    """The passage as the runs would have it."""
    errors: int
    """Those that it would take from all runs together."""


class _Passage(NamedTuple):
    row: int
    places: list[Place]
    tokens: range
    """Those of the places, and of their context."""

    @property
    def errors(self) -> int:
        sizes = (max(each.said.stop - each.said.start, len(each.heard)) for each in self.places)
        return sum(size * len(each.runs) for size, each in zip(sizes, self.places, strict=True))


def propose(runs: Sequence[Run], limit: int) -> tuple[int, list[Proposal]]:
    """Return the number of disputed passages, and those with the most errors at stake."""
    by_row = defaultdict(list)
    for row, place in disputed_places(runs):
        by_row[row].append(place)
    passages = [each for row, places in by_row.items() for each in _passages(row, places)]
    chosen = sorted(passages, key=lambda each: -each.errors)[:limit]
    chosen.sort(key=lambda each: (each.row, each.tokens.start))
    proposals: list[Proposal] = []
    for row, group in groupby(chosen, lambda each: each.row):
        proposals += _proposals(runs, row, list(group))
    return len(passages), sorted(proposals, key=lambda each: -each.errors)


def _passages(row: int, places: list[Place]) -> list[_Passage]:
    """Group the places of one utterance into passages that are quick to check by ear."""
    places = [place for place in places if place.reference == places[0].reference]
    if (length := len(places[0].reference)) <= WHOLE_WORDS:
        return [_Passage(row, places, range(length))]
    groups, cuts = [places[:1]], [0]
    for before, place in pairwise(places):
        gap = place.said.start - before.said.stop
        is_full = place.said.stop - groups[-1][0].said.start > PASSAGE_WORDS
        if gap > (CONTEXT_WORDS // 2 if is_full else CONTEXT_WORDS):
            groups.append([])
            cuts.append(before.said.stop + gap // 2)
        groups[-1].append(place)
    return [
        _Passage(
            row,
            own,
            range(
                max(low, own[0].said.start - CONTEXT_WORDS),
                min(high, own[-1].said.stop + CONTEXT_WORDS),
            ),
        )
        for own, (low, high) in zip(groups, pairwise([*cuts, length]), strict=True)
    ]


class _RawText:
    """A text with the characters that each of its normalized words came from."""

    def __init__(self, text: str, tokens: list[str], words: Words) -> None:
        self.text, self.tokens = text, tokens
        pieces = [*_pieces(text), (len(text), len(text))]
        found = origins(tokens, [text[a:b] for a, b in pieces[:-1]], words)
        self.spans = [
            (pieces[r.start][0], pieces[r[-1]][1] if r else pieces[r.start][0]) for r in found
        ]

    def widened(self, start: int, stop: int) -> tuple[int, int]:
        """Return the tokens' range, with all others that came from the same raw words."""
        while 0 < start < len(self.spans) and self.spans[start - 1][1] > self.spans[start][0]:
            start -= 1
        while 0 < stop < len(self.spans) and self.spans[stop - 1][1] > self.spans[stop][0]:
            stop += 1
        return start, stop

    def characters(self, start: int, stop: int) -> tuple[int, int]:
        if start < stop:
            return self.spans[start][0], self.spans[stop - 1][1]
        place = self.spans[start - 1][1] if start else 0
        return place, place

    def spelling_of(self, tokens: list[str]) -> str | None:
        """Return how this text mostly writes these tokens, without the punctuation around them."""
        starts = (n for n, token in enumerate(self.tokens) if [token] == tokens[:1])
        spans = [(n, n + len(tokens)) for n in starts if self.tokens[n : n + len(tokens)] == tokens]
        found = [
            _MARKS.sub(r"\2", self.text[slice(*self.characters(*span))])
            for span in spans
            if self.widened(*span) == span
        ]
        # Of equally common ones, lower case is the last.
        return max(multimode(found), default=None)


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each word, or of each character in a script without spaces."""
    for word in re.finditer(r"\S+", text):
        position = word.start()
        for unspaced, letters in groupby(word[0], is_unspaced):
            size = len(list(letters))
            step = 1 if unspaced else size
            yield from ((n, n + step) for n in range(position, position + size, step))
            position += size


def _proposals(runs: Sequence[Run], row: int, passages: list[_Passage]) -> Iterator[Proposal]:
    """Yield the proposals of one utterance, in order. No two share a character."""
    words, tokens = runs[0].texts.normalizers[row].words, passages[0].places[0].reference
    said = _RawText(runs[0].references.texts[row], tokens, words)
    outputs: dict[int, _RawText] = {}
    done = 0
    for passage in passages:
        _, places, around = passage
        if (first := min(places[0].runs)) not in outputs:
            output = runs[first].outputs.texts[row]
            outputs[first] = _RawText(output, words(output), words)
        low, high = said.widened(max(done, around.start), around.stop)
        if low < done or low > places[0].said.start:  # The passage before took the same raw word.
            continue
        done = high
        start, stop = (
            (0, len(said.text)) if high - low == len(tokens) else said.characters(low, high)
        )
        text = _corrected(said, start, stop, places, outputs[first])
        wanted = _applied(tokens, low, high, places)
        # Where the raw words do not come apart as their tokens do, the tokens themselves serve.
        text = text if words(text) == wanted else join_words(wanted)
        yield Proposal(row, start, stop, range(low, high), text, passage.errors)


def _applied(tokens: list[str], start: int, stop: int, places: list[Place]) -> list[str]:
    """Return the tokens from `start` to `stop`, with what was heard at each place."""
    changed = tokens[start:stop]
    for place in reversed(places):
        changed[place.said.start - start : place.said.stop - start] = place.heard
    return changed


def _corrected(said: _RawText, start: int, stop: int, places: list[Place], output: _RawText) -> str:
    """Return the raw passage with only its disputed words changed, spelt as in `output`."""
    text, position = "", start
    for (low, high), group in groupby(places, lambda p: said.widened(p.said.start, p.said.stop)):
        tokens = _applied(said.tokens, low, high, list(group))
        first, last = said.characters(low, high)
        new = output.spelling_of(tokens) or join_words(tokens)
        opening, closing = _MARKS.sub(r"\1\n\3", said.text[first:last]).split("\n")
        text += said.text[position:first]
        if not new:
            text, opening = text.rstrip(), ""
            closing = closing if text[-1:].isalnum() else ""
        elif first == last and not is_unspaced(new[0]):
            new = f" {new}" if first else f"{new} "
        text, position = text + opening + new + closing, last
    return (text + said.text[position:stop]).strip()
