"""Phrases as the tables abbreviate them, and finding them in a text."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Generic, TypeVar

from harness.normalizers.characters import separate

Meaning = TypeVar("Meaning")


def expand(form: str) -> list[str]:
    """Return the phrases that a form stands for, as tokens: `un(|e)` gives `un` and `une`."""
    form = re.sub("[가-힣]", r" \g<0> ", form)
    choices = (part.split("|") for part in re.split("[()]", form))
    return [" ".join(separate("".join(parts)).split()) for parts in product(*choices)]


class PhraseTable(Generic[Meaning]):
    """Phrases of one or more tokens, each with a meaning."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = meanings
        self._longest: dict[str, int] = {}
        for first, *rest in map(str.split, meanings):
            self._longest[first] = max(self._longest.get(first, 0), 1 + len(rest))

    def find(self, words: Sequence[str], start: int) -> tuple[Meaning | None, int]:
        """Return the meaning and the end of the longest phrase at `start`, or None and `start`."""
        if start < len(words) and (longest := self._longest.get(words[start])):
            for end in range(min(start + longest, len(words)), start, -1):
                if (phrase := " ".join(words[start:end])) in self.meanings:
                    return self.meanings[phrase], end
        return None, start

    def starts(self, word: str) -> bool:
        return word in self._longest

    def end(self, words: Sequence[str], start: int) -> int:
        """Return the end of the longest phrase at `start`, or `start` if there is none."""
        return self.find(words, start)[1]
