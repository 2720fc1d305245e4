"""The user's lists of words and phrases: reading them, and finding them in a text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, count

from harness.transcripts.alignment import HIT

Term = tuple[str, ...]
"""Normalized words."""


def entries(text: str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines of a list, without blank ones and comments."""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(map(str.strip, lines), 1):
        # Only with its space does a hash start a comment: "#1" and "#hashtag" are terms.
        if line and not f"{line} ".startswith("# "):
            yield number, line


def heard_at(operations: str, columns: list[int], before: list[int]) -> Iterator[int]:
    """Yield where the output must have the term in these columns, if it has it.

    Any one hit fixes the place. The other words may be paired with a repeated neighbour, as in
    "acme corp corp". `before` has the number of output words before each column.
    """
    return (before[c] - n for n, c in enumerate(columns) if operations[c] == HIT and before[c] >= n)


class Finder:
    """Finds every occurrence of every term, overlapping or not."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.terms = set(terms) - {()}
        lengths: dict[str, set[int]] = defaultdict(set)
        for term in self.terms:
            lengths[term[0]].add(len(term))
        self._lengths = {first: sorted(each) for first, each in lengths.items()}

    def find(self, words: list[str]) -> list[tuple[int, Term]]:
        """Return each position and term, from left to right and the shorter term first."""
        lengths = self._lengths
        return [
            (start, term)
            for start in compress(count(), map(lengths.__contains__, words))
            for length in lengths[words[start]]
            if len(term := tuple(words[start : start + length])) == length and term in self.terms
        ]
