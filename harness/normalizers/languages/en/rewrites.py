"""Rules for a phrase: a list of words around a number."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from harness.normalizers.changes import Replacement, substitution

Action = Callable[[list[str]], list[str]]


class PhraseRule(NamedTuple):
    name: str
    needs: frozenset[str]
    """It can only change a phrase that holds one of these words."""
    apply: Action


def pattern(name: str, needs: Iterable[str], old: str, new: Replacement) -> PhraseRule:
    """Make a rule of a pattern, which finds a space on both sides of each word."""
    replace = substitution(old, new)
    needs = frozenset(needs.split() if isinstance(needs, str) else needs)
    return PhraseRule(name, needs, lambda words: replace(f" {' '.join(words)} ").split())
