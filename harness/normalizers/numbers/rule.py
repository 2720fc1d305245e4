"""The rule that gives the numbers of a text one form, once its punctuation is gone."""

from itertools import pairwise

from harness.normalizers.cache import compiled
from harness.normalizers.number_format import number_format
from harness.normalizers.numbers.amounts import NumberReader
from harness.normalizers.numbers.patterns import Patterns
from harness.normalizers.numbers.vocabulary import NumberVocabulary
from harness.normalizers.numbers.written import PAUSE, PAUSES

_MOST_PASSES = 5
"""A pattern can complete a number, and that number another pattern."""

# The spaces in "1 000" and in "3,141 59".
_GROUPED = r"""(?x) (?<!\S) (?: -?[1-9][0-9]{0,2} (?:\ [0-9]{3})+ (?:[.,][0-9]+|[a-z]{1,3})?
    | -?[0-9]+,[0-9]{3} (?:\ [0-9]{3})* \ [0-9]{1,3} ) (?!\S)"""
_TWO_NUMBERS = "[0-9] [0-9]"


class NumberRule:
    def __init__(self, vocabulary: NumberVocabulary) -> None:
        self.vocabulary, self._patterns = vocabulary, Patterns(vocabulary)
        settings, comma = vocabulary.settings, vocabulary.point == ","
        self._spaced_groups = settings.get("spaces in numbers") == "yes"
        self._any_groups = number_format(comma, known=False)
        self._own_groups = number_format(comma, known="either separator" not in settings)
        self.row_words = self._patterns.words
        self.triggers = vocabulary.triggers() | {*PAUSES}
        self.triggers |= self._patterns.triggers(self.triggers)

    def may_change(self, word: str) -> bool:
        """Return whether a text with this word can be changed at all."""
        if word in self.triggers:
            return True
        return _is_digits(word) if word < "a" else bool(self.vocabulary.compound(word))

    def without_idle_pauses(self, words: list[str]) -> list[str]:
        """Return the words with only those pauses that may follow a number."""
        return [
            word
            for before, word in pairwise([PAUSE, *words])
            if word not in PAUSES or (before not in PAUSES and self.may_change(before))
        ]

    def __call__(self, text: str) -> str:
        text = self._between_groups(" ".join(self.without_idle_pauses(text.split())), "")
        words = [word if word.isalnum() else self._ungrouped(word) for word in text.split()]
        for _ in range(_MOST_PASSES):
            before = words[:-1] if words and words[-1] in PAUSES else list(words)
            words = self._patterns.apply(NumberReader(self.vocabulary, words).read())
            if words == before:
                break
        # With a comma after it, the first of "5, 100" is not taken for a group when read again.
        return self._unmarked(self._between_groups(" ".join(words), ", "))

    def _ungrouped(self, word: str) -> str:
        """Return digits without group separators. Of two separators, the first is one anywhere."""
        if not _is_digits(word):
            return word
        if word.startswith((".", "-.")):
            word = word.replace(".", "0.", 1)
        has_several = word.count(".") + word.count(",") > 1
        return (self._any_groups if has_several else self._own_groups)(word)

    def _between_groups(self, text: str, separator: str) -> str:
        for _ in range(_MOST_PASSES):
            if not (self._spaced_groups and compiled(_TWO_NUMBERS).search(text)):
                break
            text, changes = compiled(_GROUPED).subn(lambda m: m[0].replace(" ", separator), text)
            if not changes:
                break
        return text

    def _unmarked(self, text: str) -> str:
        """Drop the mark of an ordinal that is the whole text, where "3." may be either kind."""
        mark = text.lstrip("0123456789")
        if mark in self.vocabulary.marks and "unmarked ordinals" in self.vocabulary.settings:
            return text.removesuffix(mark) or text
        return text


def _is_digits(word: str) -> bool:
    return word.lstrip("-.")[:1].isdigit()
