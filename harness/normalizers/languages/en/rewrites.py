"""Tokenizer written as a pattern over a phrase, with a space on both sides of each of its words."""

from harness.normalizers.cache import compiled
from harness.normalizers.changes import Replacement

Rewrite = tuple[str, frozenset[str], str, Replacement]
"""A rule's name, words of which it needs one, its pattern and its replacement."""


def needing(words: str) -> frozenset[str]:
    return frozenset(words.split())


def substitute(pattern: str, replacement: Replacement, words: list[str]) -> list[str]:
    return compiled(pattern).sub(replacement, f" {' '.join(words)} ").split()
