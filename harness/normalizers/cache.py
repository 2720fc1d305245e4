"""Remembered results. Text repeats its words, so this is where the speed comes from."""

import re
from collections.abc import Callable, Hashable
from functools import cache
from operator import length_hint
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

MOST_ENTRIES = 2**17
"""Several times the vocabulary of a large test set."""
LONGEST_KEY = 200


compiled: Callable[[str], re.Pattern[str]] = cache(re.compile)
"""Patterns are compiled on first use: most runs need few of them, and start-up time counts."""


class Cache(dict[Key, Value]):
    """A dict that computes missing values. `lru_cache` is slower, and no use to `translate`."""

    __slots__ = ("_compute",)

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Value:
        if len(self) >= MOST_ENTRIES:
            self.clear()
        value = self._compute(key)
        if length_hint(key) <= LONGEST_KEY:
            self[key] = value
        return value


def translation(rule: Callable[[str], str]) -> Callable[[str], str]:
    """Apply a rule to each character of a text."""
    table = Cache[int, str](lambda code: rule(chr(code)))
    return lambda text: text.translate(table)
