"""The English words that a text means the same without: articles, fillers and stutters."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from harness.measures.boundaries import HITS_BETWEEN_WINDOWS

ARTICLES = frozenset(("a", "an", "the"))
FILLERS = frozenset(("uh", "um", "uhm", "er", "erm", "ah", "eh", "hmm"))
NEGATIONS = frozenset(
    ("no", "not", "never", "none", "nor", "neither", "nothing", "nobody", "nowhere", "without")
)
REPEATED_WORDS = 4
"""The longest phrase whose repetition is free."""

_LABEL = re.compile(
    "appendix|category|class|exhibit|gate|grade|group|hepatitis|influenza|letter|model|option|"
    "part|phase|plan|platform|room|schedule|section|series|terminal|tier|type|unit|vitamin|zone"
)
"""After these, "a" may be a letter."""

_REPEATED_NAME = re.compile(r"\b([A-Z][a-z]+)[ -]\1\b")
_CAPITALS = re.compile(r"\b(?:ER|UM|AH|EH)\b")
_BEFORE_A = re.compile(r"\b([A-Za-z]*[a-z]) A\b")
_AFTER_A = re.compile(r"\bA-?(\d+)")
_FRAGMENT = re.compile(r"\b([A-Za-z]+)-+(?:(?![A-Za-z0-9])|(?=(?i:\1)))")


def is_negation(word: str) -> bool:
    return word in NEGATIONS or word == "cannot" or word.endswith("n't")


@dataclass
class SpokenText:
    words: list[str]
    raw: str
    """Shows what normalizing hides: a name's capital, the hyphen of a broken-off word."""
    is_number: Callable[[str], bool]
    _found: dict[re.Pattern[str], set[str]] = field(default_factory=dict)

    def costs(self, window: slice) -> list[int]:
        """Return the cost of losing each word of a window of errors: 0 if it is free, else 1."""
        start = window.start
        return [0 if self._is_free(n, start) else 1 for n in range(start, window.stop)]

    def _is_free(self, n: int, window_start: int) -> bool:
        word = self.words[n]
        if word in ARTICLES and (word != "a" or self._is_article(n)):
            return True
        if word in FILLERS:
            return self.raw.isupper() or not self._in_raw(_CAPITALS, word)
        if not (self._is_fragment(n) or self._is_repeated(n, window_start)):
            return False
        return not (is_negation(word) or self.is_number(word))

    def _at(self, n: int) -> str:
        return self.words[n] if 0 <= n < len(self.words) else ""

    def _is_article(self, n: int) -> bool:
        """Tell whether this "a" is an article that adds nothing, unlike in "plan a" or "a few"."""
        before, after = self._at(n - 1), self._at(n + 1)
        if after in ("", "few", "little") or _LABEL.fullmatch(before):
            return False
        beside = self._at(n - 2 if before == "and" else n - 1), after
        if any(map(_is_spelt, beside)):
            return False
        return not (self._in_raw(_BEFORE_A, before) or self._in_raw(_AFTER_A, after))

    def _is_fragment(self, n: int) -> bool:
        """Tell whether a word is broken off, as "th-" is before "the"."""
        word, after = self.words[n], self._at(n + 1)
        return after.startswith(word) and after != word and self._in_raw(_FRAGMENT, word)

    def _is_repeated(self, n: int, window_start: int) -> bool:
        """Tell whether a word is in a phrase that follows again, or that was just heard right."""
        words = self.words
        if words[max(0, n - REPEATED_WORDS) : n + REPEATED_WORDS + 1].count(words[n]) == 1:
            return False
        spelt = _is_spelt(words[n]) and not self._in_raw(_FRAGMENT, words[n])
        if spelt or self._in_raw(_REPEATED_NAME, words[n]):
            return False
        for size in range(1, REPEATED_WORDS + 1):
            for start in range(max(0, n - size + 1), n + 1):
                phrase = words[start : start + size]
                if phrase == words[start + size : start + 2 * size]:
                    return True
                after_hits = start == window_start and size <= HITS_BETWEEN_WINDOWS
                if after_hits and phrase == words[max(0, start - size) : start]:
                    return True
        return False

    def _in_raw(self, pattern: re.Pattern[str], word: str) -> bool:
        """Tell whether the pattern finds this word in the raw text, which is searched once."""
        if pattern not in self._found:
            self._found[pattern] = set(map(str.lower, pattern.findall(self.raw)))
        return word in self._found[pattern]


def _is_spelt(word: str) -> bool:
    return len(word) == 1 and word.isalpha() and word not in "ai"
