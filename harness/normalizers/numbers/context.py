"""Tell by its neighbours whether a word such as "un" or 一 is a number."""

from collections.abc import Sequence

from harness.normalizers.numbers.integers import SpokenInteger, read_integer
from harness.normalizers.numbers.vocabulary import NumberVocabulary
from harness.normalizers.numbers.written import PAUSES


class Context:
    def __init__(
        self, vocabulary: NumberVocabulary, words: Sequence[str], done: Sequence[str]
    ) -> None:
        """`done` holds what has been made of the words before the one in question."""
        self._vocabulary, self._words, self._done = vocabulary, words, done
        self.number_at = -1
        """A numeral that starts here is a number, whatever else it can be."""

    def is_number(self, number: SpokenInteger, start: int) -> bool:
        vocabulary, end = self._vocabulary, number.end
        first, *rest = number.numerals
        round_scales = all(n.section == "scales" and n.value > 10 for n in number.numerals)
        if first.form not in vocabulary.ambiguous or (rest and not round_scales):
            return True
        if first.mark or first.form in vocabulary.never_alone:
            return False
        if start == self.number_at or self._starts_range(end):
            return True
        # The scale in "двадцать три сотых миллиарда" waits for the number before it to be whole.
        if first.section == "scales" and self._follows_number(1):
            return False
        if first.form not in vocabulary.never_in_lists and self._is_in_list(end):
            return True
        return self._is_counted(end) or self._stands_alone(start, end)

    def _word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else ""

    def _after_pause(self, at: int) -> int:
        return at + (self._word(at) in PAUSES)

    def _ends_text(self, at: int) -> bool:
        return self._after_pause(at) == len(self._words)

    def _follows_number(self, distance: int) -> bool:
        return len(self._done) >= distance and self._done[-distance][0].isdigit()

    def _starts_range(self, end: int) -> bool:
        """As in "un ou deux"."""
        if self._word(end) not in self._vocabulary.between_numbers or self._follows_number(1):
            return False
        other = read_integer(self._vocabulary, self._words, end + 1)
        return other is not None and other.numerals[-1].form not in self._vocabulary.ambiguous

    def _is_in_list(self, end: int) -> bool:
        """As in "un deux trois". Before just one other digit it may be an article."""
        after = self._after_pause(end)
        if self._vocabulary.digits and self._vocabulary.numerals(self._words, after)[0]:
            self.number_at = after  # 三、四、五
            return True
        second = self._digit_end(after)
        if self._follows_number(1):
            return bool(second) or self._ends_text(end)
        return bool(second and self._digit_end(self._after_pause(second)))

    def _digit_end(self, start: int) -> int | None:
        number = read_integer(self._vocabulary, self._words, start)
        return number.end if number and number.value < 10 else None

    def _is_counted(self, end: int) -> bool:
        """As in "un euro" and 三个."""
        unit, _ = self._vocabulary.unit(self._words, end)
        return bool(unit) or self._vocabulary.counters.end(self._words, end) > end

    def _stands_alone(self, start: int, end: int) -> bool:
        """As the whole text, or as in "moins un", "dos a uno" and "deux euros un"."""
        vocabulary, around = self._vocabulary, self._vocabulary.around_numbers
        if not self._ends_text(end) and self._word(end) not in around:
            return False
        if start == 0 or self._word(start - 1) in around:
            return True
        links = vocabulary.between_numbers | vocabulary.currencies
        return self._follows_number(2) and self._done[-1] in links
