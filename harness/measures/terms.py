"""The user's lists of words and phrases: reading them, and finding them in a text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, count

Term = tuple[str, ...]
"""Normalized words."""


def entries(text: str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines of a list, without blank ones and comments."""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(map(str.strip, lines), 1):
        # Only with its space does a hash start a comment: "#1" and "#hashtag" are terms.
        if line and not f"{line} ".startswith("# "):
            yield number, line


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
