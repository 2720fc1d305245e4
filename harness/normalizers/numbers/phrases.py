"""Find phrases of several tokens in a text."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

Meaning = TypeVar("Meaning")


class Phrases(Generic[Meaning]):
    """Phrases of one or more tokens, each with a meaning."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = meanings
        self.longest = dict.fromkeys(meanings, 1)
        """The most tokens of a phrase, by its first."""
        for phrase in [phrase for phrase in meanings if " " in phrase]:
            first, *rest = phrase.split()
            self.longest[first] = max(self.longest.get(first, 0), 1 + len(rest))

    def find(self, words: Sequence[str], start: int) -> tuple[Meaning | None, int]:
        """Return the meaning and the end of the longest phrase at `start`, or None and `start`."""
        if start < len(words) and (longest := self.longest.get(words[start])):
            for end in range(min(start + longest, len(words)), start, -1):
                if (phrase := " ".join(words[start:end])) in self.meanings:
                    return self.meanings[phrase], end
        return None, start

    def end(self, words: Sequence[str], start: int) -> int:
        """Return the end of the longest phrase at `start`, or `start` if there is none."""
        return self.find(words, start)[1]
