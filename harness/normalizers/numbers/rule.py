"""The rule that gives the numbers of a text one form, once its punctuation is gone."""

import re

from harness.normalizers.number_format import number_format
from harness.normalizers.numbers.amounts import NumberReader
from harness.normalizers.numbers.patterns import Patterns
from harness.normalizers.numbers.vocabulary import Vocabulary
from harness.normalizers.numbers.written import PAUSES

_MOST_PASSES = 5
"""A pattern can complete a number, and that number another pattern."""

# The spaces in "1 000" and in "3,141 59".
_GROUPED = re.compile(
    r"""(?x) (?<!\S) (?: -?[1-9][0-9]{0,2} (?:\ [0-9]{3})+ (?:,[0-9]+)?
    | -?[0-9]+,[0-9]{3} (?:\ [0-9]{3})* \ [0-9]{1,3} ) (?!\S)"""
)
_ORDINAL = re.compile(r"([0-9]+)([^\W\d]+)")


class NumberRule:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._patterns = vocabulary, Patterns(vocabulary)
        self._spaced_groups = vocabulary.point == ","
        self._one_separator = number_format(self._spaced_groups, known=True)
        self._several = number_format(self._spaced_groups, known=False)
        self.known = vocabulary.words() | self._patterns.words
        """Every word that can bear on the result."""
        self.triggers = vocabulary.triggers() | self._patterns.triggers | {*PAUSES}

    def may_change(self, word: str) -> bool:
        """Return whether a text with this word can be changed at all."""
        is_digits = word.lstrip("-")[:1].isdigit()
        return is_digits or word in self.triggers or bool(self._vocabulary.compounds[word])

    def __call__(self, text: str) -> str:
        text = self._between_groups(" ".join(text.split()), "")
        words = [word if word.isalnum() else self._ungrouped(word) for word in text.split()]
        for _ in range(_MOST_PASSES):
            before = words[:-1] if words and words[-1] in PAUSES else list(words)
            words = self._patterns.apply(NumberReader(self._vocabulary, words).read())
            if words == before:
                break
        # With a comma after it, the first of "5, 100" is not taken for a group when read again.
        return self._unmarked(self._between_groups(" ".join(words), ", "))

    def _ungrouped(self, word: str) -> str:
        """Return digits without group separators. Two alike separate groups in any language."""
        is_repeated = word.count(self._vocabulary.point) > 1
        return (self._several if is_repeated else self._one_separator)(word)

    def _between_groups(self, text: str, separator: str) -> str:
        for _ in range(_MOST_PASSES if self._spaced_groups else 0):
            text, changes = _GROUPED.subn(lambda match: match[0].replace(" ", separator), text)
            if not changes:
                break
        return text

    def _unmarked(self, text: str) -> str:
        """Drop the mark of an ordinal that is the whole text, where "3." may be either kind."""
        if "unmarked ordinals" in self._vocabulary.settings and (found := _ORDINAL.fullmatch(text)):
            return found[1] if found[2] in self._vocabulary.marks else text
        return text
