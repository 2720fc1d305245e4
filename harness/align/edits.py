"""Counting edits with rapidfuzz, on texts of one character for each word."""

from collections.abc import Sequence
from functools import partial
from operator import add, sub

from rapidfuzz.distance import Levenshtein

from harness.align.pieces import EXACT_WORDS, cut, edits_hint
from harness.counts import Tally

# A substitution costs one more than a gap, and a gap more than all substitutions of a text. The
# cheapest path then has the fewest edits and, among those, the fewest substitutions, which is the
# most hits. Its cost is GAP * edits + substitutions.
GAP = 2**20
_cost = partial(Levenshtein.distance, weights=(GAP, GAP, GAP + 1))


def count_edits(references: Sequence[str], hypotheses: Sequence[str]) -> Tally:
    """N, S, D and I of each pair, cutting long ones."""
    costs = [
        _cost(reference, hypothesis)
        if len(reference) <= EXACT_WORDS >= len(hypothesis)
        else sum(_cost(*piece) for piece in cut(reference, hypothesis))
        for reference, hypothesis in zip(references, hypotheses, strict=True)
    ]
    return _tally(costs, references, hypotheses)


def count_pieces(references: Sequence[str], hypotheses: Sequence[str]) -> Tally:
    """N, S, D and I of pairs that are cut already."""
    return _tally(list(map(_cost, references, hypotheses)), references, hypotheses)


def fewest_edits(references: Sequence[str], hypotheses: Sequence[str]) -> list[int]:
    """S + D + I of each pair: quicker than `count_edits`, where the split is not needed."""
    distance = Levenshtein.distance
    return [
        distance(reference, hypothesis)
        if len(reference) <= EXACT_WORDS
        else distance(reference, hypothesis, score_hint=edits_hint(reference, hypothesis))
        for reference, hypothesis in zip(references, hypotheses, strict=True)
    ]


def _tally(costs: list[int], references: Sequence[str], hypotheses: Sequence[str]) -> Tally:
    lengths = list(map(len, references))
    substitutions = [cost % GAP for cost in costs]
    gaps = [cost // GAP - cost % GAP for cost in costs]
    surplus = map(sub, lengths, map(len, hypotheses))  # D - I
    deletions = [twice // 2 for twice in map(add, gaps, surplus)]
    return Tally(lengths, substitutions, deletions, list(map(sub, gaps, deletions)))
