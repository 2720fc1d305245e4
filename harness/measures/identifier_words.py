"""Which words of a reference belong to a number or a code."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, compress, count

from harness.measures.numbers import DIGIT
from harness.measures.spans import TextSpan, word_ranges
from harness.normalizers import join_words
from harness.scoring.batches import Words

# Such as AB-1234, x7k9 and ISO 9001. In "10-year", "year" is just a word.
_PART = r"(?:[A-Za-z]*[0-9][A-Za-z0-9]*|[A-Z]+)"
_PREFIX = r"(?:[A-Z]{2,4}|[B-HJ-Z]) (?=[0-9])"
_CODE = re.compile(rf"(?<![A-Za-z0-9])({_PREFIX})?({_PART}(?:[-/_]{_PART})*)(?![A-Za-z0-9])")
_LETTER = re.compile("[A-Za-z]")
_SPELT = re.compile(r"(?<![\w'’&])[A-Za-z](?:[ .,-]{1,2}[A-Za-z]\b(?!['’&]))+")

_JOINERS = frozenset(("point", "oh", "double", "triple", "dash"))
_SIGNS = frozenset(("minus", "negative"))
_ALSO_WORDS = frozenset(("ein", "een", "un", "uno", "um", "sei", "一"))
"""Numbers only beside another one."""
_BEFORE_PRONOUN = frozenset(("no", "the", "this", "that", "which", "each", "every", "any"))


@dataclass(frozen=True)
class IdentifierRule:
    is_number: Callable[[str], bool]
    words: Words
    english: bool

    def find(self, text: str, said: list[str]) -> set[int]:
        numbers = set(compress(count(), map(self.is_number, said)))
        numbers -= {n for n in numbers if not {n - 1, n + 1} & numbers and _is_idiom(said, n)}
        if not numbers:
            return numbers
        marked = set(numbers)
        if self.english:
            # A normalizer may have joined "a b c" into one word.
            spelt = {"".join(_LETTER.findall(run)).lower() for run in _SPELT.findall(text)}
            spelt |= {word[1:] for word in spelt if word[0] in "ai"}  # All but a leading "a".
            for position in numbers:
                marked.update(_attached(said, numbers, spelt, position, -1))
                marked.update(_attached(said, numbers, spelt, position, 1))
        if DIGIT.search(text):
            # It may also have split a code, and only the raw text shows that it was one.
            marked |= _from_raw_text(list(self._codes(text)), text, said, self.words)
        return marked

    def _codes(self, text: str) -> Iterator[TextSpan]:
        capitals_tell = not text.isupper()
        for match in _CODE.finditer(text):
            start, stop = match.span(0 if capitals_tell else 2)
            code = text[start:stop]
            if DIGIT.search(code) and _LETTER.search(code) and len(self.words(code)) > 1:
                yield start, stop


def _is_idiom(said: list[str], n: int) -> bool:
    """Tell whether a word for 1 is no number here, as in "one of them" or "ein Hund"."""
    if said[n].lower() in ("one", "1"):
        before, after = said[n - 1].lower() if n else "", said[n + 1 : n + 2]
        return before in _BEFORE_PRONOUN or after in (["of"], ["another"])
    return said[n].lower() in _ALSO_WORDS


def _attached(said: list[str], numbers: set[int], spelt: set[str], start: int, step: int) -> range:
    """Return the positions of the letters, signs and joining words on one side of a number."""
    joined: list[str] = []
    end = start + step
    while 0 <= end < len(said) and end not in numbers:
        word = said[end].lower().rstrip(".,?!")
        if not (_LETTER.fullmatch(word) or word in spelt or word in _JOINERS):
            break
        joined.append(word)
        end += step
    if end not in numbers:
        # At the open end, these are ordinary words: "at that point 2", "a 5% rise", "in 2020 I".
        while joined and joined[-1] in (_JOINERS if step > 0 else ("point", "dash")):
            joined.pop()
        if joined in (["a"], ["i"]):
            joined.pop()
        elif step < 0 and start and said[start - 1].lower() in _SIGNS:
            joined.append("-")
    return range(start + step, start + step * (len(joined) + 1), step)


def by_pattern(pattern: re.Pattern[str], words: Words, text: str, said: list[str]) -> set[int]:
    """Return the positions of the words that match in the raw text or in the normalized one."""
    marked = _from_raw_text([m.span() for m in pattern.finditer(text) if m[0]], text, said, words)
    normalized = join_words(said)
    if spans := [m.span() for m in pattern.finditer(normalized) if m[0]]:
        covered = bytearray(len(normalized))
        for start, stop in spans:
            covered[start:stop] = b"\1" * (stop - start)
        end = 0
        for position, word in enumerate(said):
            end = normalized.index(word, end) + len(word)
            if covered.find(1, end - len(word), end) >= 0:
                marked.add(position)
    return marked


def _from_raw_text(spans: list[TextSpan], text: str, said: list[str], words: Words) -> set[int]:
    """Return the positions of the normalized words that came from these parts of the raw text."""
    return set(chain.from_iterable(word_ranges(spans, text, said, words)))
