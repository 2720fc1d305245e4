"""Add and multiply number words into one value, as any of the languages does it."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from harness.normalizers.numbers.vocabulary import NumberVocabulary, Numeral

DIGITS = re.compile(r"[0-9]{1,30}(?:[.,][0-9]{1,30})?")


class SpokenInteger(NamedTuple):
    """A number and where it ends. Only halves and digits before a scale give it a fraction."""

    value: int | Fraction
    end: int
    numerals: tuple[Numeral, ...]


class _Term(NamedTuple):
    """One of the values that add up to a number: 2000, 300 and 5 in 2305."""

    value: int | Fraction
    room: int
    """What follows must be less than this."""
    start: int
    next_place: bool = False
    """A digit straight after a scale, which at the end means the next place: 三百五 is 350."""


class _Sum:
    """The numerals of one number so far."""

    def __init__(self, vocabulary: NumberVocabulary) -> None:
        self._vocabulary, self._settings = vocabulary, vocabulary.settings
        self._is_chained = "ordinals in every word" in self._settings
        self._terms: list[_Term] = []
        self._joined: Sequence[str] = ()
        self._offset: int | Fraction = 0
        self._second_digit: int | None = None
        self.numerals: list[Numeral] = []
        self.next_number: int | None = None
        """Where the next number starts, if that proved to be among the words already taken."""

    def value(self) -> int | Fraction | None:
        """Return the value, or None if a number cannot end here."""
        if self._joined or self._offset:
            return None
        *before, last = self.numerals
        if last.form in self._vocabulary.never_last and before and before[-1].section != "joiners":
            return None
        return _total(self._terms)

    def take(self, numeral: Numeral, at: int, same_word: bool) -> bool:
        """Go on with one more numeral, and return whether it belongs to this number."""
        if self.numerals and not self._may_follow(numeral, same_word):
            return False
        if self._terms and numeral.form in self._vocabulary.joiners:
            fits, self._joined = not self._joined, self._vocabulary.joiners[numeral.form]
        elif numeral.section == "offsets":
            fits, self._offset = not self._offset, numeral.value
        elif numeral.section == "joiners":
            fits = False
        else:
            steps = {"scales": self._multiply, "halves": self._add_half}
            fits = steps.get(numeral.section, self._add)(numeral, at)
            self._joined, self._offset = (), 0
        self.numerals.append(numeral)
        return fits

    def _may_follow(self, numeral: Numeral, same_word: bool) -> bool:
        first, last = self.numerals[0], self.numerals[-1]
        if numeral.section == "digits":  # 1万5000
            return first.section == "digits" and last.section == "scales"
        if self._is_chained:
            return bool(numeral.mark) == bool(last.mark)
        # "Trente secondes" is no ordinal.
        other_word = numeral.mark and numeral.form in self._vocabulary.ambiguous and not same_word
        return not last.mark and not other_word

    def _add(self, numeral: Numeral, at: int) -> bool:
        value = numeral.value + self._offset
        room = 0 if numeral.section == "digits" else self._room(value, numeral)
        if not self._terms:
            self._terms.append(_Term(value, room, at))
            return True
        last = self._terms[-1]
        if tens := self._tens_with(last.value, numeral):
            self._terms[-1] = _Term(tens, 0, last.start)
            self._second_digit = None if self._joined else at
            return len(self._terms) == 1 or tens < self._terms[-2].room
        if last.room >= 100:
            linked = not self._joined or "hundreds" in self._joined
        elif self._joined:
            linked = "tens" in self._joined
        else:
            linked = "units after tens" in self._settings or (
                bool(numeral.mark) and self._is_chained
            )
        short = "short forms" in self._settings and last.room >= 100 and not self._joined
        self._terms.append(_Term(value, room, at, short and value < 10))
        return linked and 0 < value < last.room

    def _room(self, value: int | Fraction, numeral: Numeral) -> int:
        """Return the limit of what can be added to a value: 100 for 200, 10 for 20."""
        if str(value) in self._settings.get("scores", "").split():  # soixante-quinze
            return 20
        if value == 10 and not (numeral.mark or "units after ten" in self._settings):
            return 0
        zeros = len(str(value)) - len(str(value).rstrip("0"))
        return int(10**zeros) if value else 0

    def _tens_with(self, before: int | Fraction, numeral: Numeral) -> int | Fraction:
        """Return the value of "drei und zwanzig" or "bốn ba", or 0 for any other pair."""
        if before not in range(1, 10) or self.numerals[0].section == "digits":
            return 0
        if "units first" in self._joined:
            return before + numeral.value if numeral.value in range(20, 100, 10) else 0
        if "short tens" not in self._settings or self._joined or before == 1:
            return 0
        # "Năm" is also "year", so it is 50 only within a number, or before a form such as "lăm".
        never_last, never_first = self._vocabulary.never_last, self._vocabulary.never_first
        is_sure = len(self._terms) > 1 or numeral.form in never_first
        if numeral.form in never_last or (self.numerals[-1].form in never_last and not is_sure):
            return 0
        return 10 * before + numeral.value if 0 < numeral.value < 10 else 0

    def _add_half(self, numeral: Numeral, at: int) -> bool:
        if not self._terms or self._joined:
            return False
        room = self._terms[-1].room
        self._terms.append(_Term(numeral.value * (room if room >= 100 else 1), 0, at))
        return self.numerals[-1].section != "halves"

    def _multiply(self, numeral: Numeral, at: int) -> bool:
        scale, terms = int(numeral.value), self._terms
        if scale <= 100 and self._second_digit == at - 1:  # "hai ba trăm" is 2 or 300
            self.next_number = at - 1
            return False
        kept = len(terms)
        while kept and terms[kept - 1].value < scale and not self._joined and not self._offset:
            kept -= 1
        if len(self.numerals) == 1 and self.numerals[0].section == "digits" and scale > 1000:
            kept = 0  # 15000万
        factors, self._terms = terms[kept:], terms[:kept]
        factor = _total(factors) if factors else 1 + self._offset
        if not factors and numeral.form in self._vocabulary.need_multiplier:
            return False
        if not factor or (scale == 100 and factor > int(self._settings.get("most hundreds", 99))):
            return False
        start = factors[0].start if factors else at
        if kept and factor * scale >= terms[kept - 1].room:  # "zwei hundert drei hundert"
            self.next_number = start
            return False
        self._terms.append(_Term(factor * scale, scale, start))
        return not self._joined or "hundreds" in self._joined


def _total(terms: Sequence[_Term]) -> int | Fraction:
    total = sum(term.value for term in terms)
    if len(terms) > 1 and terms[-1].next_place:
        return total + terms[-1].value * (terms[-2].room // 10 - 1)
    return total


def _digits(word: str) -> tuple[Numeral, ...]:
    if not DIGITS.fullmatch(word):
        return ()
    value = int(word) if word.isdigit() else Fraction(word.replace(",", "."))
    return (Numeral("digits", word, value),)


def read_integer(
    vocabulary: NumberVocabulary, words: Sequence[str], start: int, below: int | None = None
) -> SpokenInteger | None:
    """Return the longest number at `start`, made only of numerals `below` a value if given."""
    if start == len(words) or vocabulary.is_plain(words[start]):
        return None
    # Most numbers are digits before an ordinary word.
    is_last = start + 1 == len(words) or not vocabulary.numerals(words, start + 1)[0]
    if is_last and not below and (digits := _digits(words[start])):
        return SpokenInteger(digits[0].value, start + 1, digits)
    total, found, at = _Sum(vocabulary), list[SpokenInteger](), start
    while at < len(words):
        numerals, end = vocabulary.numerals(words, at)
        numerals = numerals or _digits(words[at])
        if not numerals or (below and any(n.value >= below or n.mark for n in numerals)):
            break
        if not all(total.take(numeral, at, n > 0) for n, numeral in enumerate(numerals)):
            break
        if (value_so_far := total.value()) is not None:
            found.append(SpokenInteger(value_so_far, end, tuple(total.numerals)))
        at = end
    if total.next_number is not None:
        found = [number for number in found if number.end <= total.next_number] or found
    return found[-1] if found else None
