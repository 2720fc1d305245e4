"""Corrections to the raw text of references, made from what most runs agree on."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from harness.align.origins import origins
from harness.diagnosis.disputes import Place
from harness.diagnosis.references import disputed_places
from harness.normalizers import is_unspaced, join_words
from harness.scoring.batches import Words
from harness.scoring.run import Run

WHOLE_WORDS = 60
"""A reference up to this long is reviewed whole. A longer one is reviewed passage by passage."""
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
    models: list[str]
    errors: int
    """Those that it would take from all runs together."""


def propose(runs: Sequence[Run], limit: int) -> tuple[int, list[Proposal]]:
    """Return the number of disputed passages, and those with the most errors at stake."""
    by_row = defaultdict(list)
    for row, place in disputed_places(runs):
        by_row[row].append(place)
    passages = [(row, each) for row, places in by_row.items() for each in _passages(places)]
    chosen = sorted(passages, key=lambda each: -_at_stake(each[1]))[:limit]
    proposals: list[Proposal] = []
    for row, group in groupby(sorted(chosen, key=lambda each: each[0]), lambda each: each[0]):
        proposals += _proposals(runs, row, [places for _, places in group])
    return len(passages), sorted(proposals, key=lambda each: -each.errors)


def _at_stake(places: list[Place]) -> int:
    return sum(max(p.said.stop - p.said.start, len(p.heard)) * len(p.runs) for p in places)


def _passages(places: list[Place]) -> list[list[Place]]:
    """Group the places of one utterance so that no two groups share their context."""
    places = [place for place in places if place.reference == places[0].reference]
    passages = [places[:1]]
    for place in places[1:]:
        near = place.said.start - passages[-1][-1].said.stop <= 2 * CONTEXT_WORDS
        if near or len(place.reference) <= WHOLE_WORDS:
            passages[-1].append(place)
        else:
            passages.append([place])
    return passages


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
        """Return how this text writes these tokens, without the punctuation around them."""
        for start in (n for n, token in enumerate(self.tokens) if [token] == tokens[:1]):
            stop = start + len(tokens)
            if self.tokens[start:stop] == tokens and self.widened(start, stop) == (start, stop):
                return _MARKS.sub(r"\2", self.text[slice(*self.characters(start, stop))])
        return None


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each word, or of each character in a script without spaces."""
    for word in re.finditer(r"\S+", text):
        position = word.start()
        for unspaced, letters in groupby(word[0], is_unspaced):
            size = len(list(letters))
            step = 1 if unspaced else size
            yield from ((n, n + step) for n in range(position, position + size, step))
            position += size


def _proposals(runs: Sequence[Run], row: int, passages: list[list[Place]]) -> Iterator[Proposal]:
    words, tokens = runs[0].texts.normalizers[row].words, passages[0][0].reference
    said = _RawText(runs[0].references.texts[row], tokens, words)
    outputs: dict[int, _RawText] = {}
    for places in passages:
        if (first := min(places[0].runs)) not in outputs:
            output = runs[first].outputs.texts[row]
            outputs[first] = _RawText(output, words(output), words)
        low, high, (start, stop) = 0, len(tokens), (0, len(said.text))
        if len(tokens) > WHOLE_WORDS:
            low = max(0, places[0].said.start - CONTEXT_WORDS)
            low, high = said.widened(low, min(high, places[-1].said.stop + CONTEXT_WORDS))
            start, stop = said.characters(low, high)
        text = _corrected(said, start, stop, places, outputs[first])
        wanted = _applied(tokens, low, high, places)
        # Where the raw words do not come apart as their tokens do, the tokens themselves serve.
        text = text if words(text) == wanted else join_words(wanted)
        models = [runs[n].model for n in sorted({n for place in places for n in place.runs})]
        yield Proposal(row, start, stop, range(low, high), text, models, _at_stake(places))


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
