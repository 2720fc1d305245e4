"""Write each number of a text in digits, with its decimals, its sign and its unit."""

from fractions import Fraction

from harness.normalizers.numbers.context import Context
from harness.normalizers.numbers.integers import DIGITS, SpokenInteger, read_integer
from harness.normalizers.numbers.vocabulary import NumberVocabulary, Numeral
from harness.normalizers.numbers.written import FULL_STOP, PAUSES

_SHORTEST_DIGIT_STRING = 3
"""Two digits in a row are an estimate: 三四个 is "three or four"."""
_MOST_SCALES = 2
"""After decimals, as in "uno coma cinco mil millones"."""


class NumberReader:
    """One pass over the words of a text."""

    def __init__(self, vocabulary: NumberVocabulary, words: list[str]) -> None:
        self._vocabulary, self._words = vocabulary, words
        self._result: list[str] = []
        self._context = Context(vocabulary, words, self._result)

    def read(self) -> list[str]:
        """Return the words with numbers, units and abbreviations in one form, without pauses."""
        at, is_plain = 0, self._vocabulary.is_plain
        while at < len(self._words):
            if is_plain(word := self._words[at]):
                self._result.append(word)
                at += 1
            elif word in PAUSES:
                at += 1
            else:
                at = self._amount(at) or self._other(at)
        return self._result

    def _word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else ""

    def _other(self, at: int) -> int:
        """Write the abbreviation, the phrase or the word at `at`, and return its end."""
        vocabulary, words = self._vocabulary, self._words
        expansion, end = vocabulary.abbreviations.find(words, at)
        ordinary_end, cue_end = vocabulary.ordinary.end(words, at), vocabulary.cues.end(words, at)
        if expansion and end > ordinary_end:
            self._result += expansion.split()
            return end
        if cue_end > at and cue_end >= ordinary_end:
            self._context.number_at = cue_end
        end = max(ordinary_end, cue_end, at + 1)
        self._result += [vocabulary.ambiguous_ordinals.get(word, word) for word in words[at:end]]
        return end

    def _amount(self, start: int) -> int | None:
        """Write the amount at `start` and return its end, or return None if there is none."""
        vocabulary, words = self._vocabulary, self._words
        sign = vocabulary.signs.get(words[start])
        at = start + bool(sign)
        first = self._word(at)
        negative = first.startswith("-") and bool(DIGITS.fullmatch(first[1:]))
        if negative:
            words[at] = first = first[1:]
        if (sign and not DIGITS.fullmatch(first)) or not (found := self._number(at)):
            return None
        written, end = found
        is_ordinal = not written[-1].isdigit()  # "le premier livre"
        unit, unit_end = (None, end) if is_ordinal else vocabulary.unit(words, end)
        # 十分 is "very", but the counter of 十分钟 reaches further.
        counter_end = vocabulary.counters.end(words, end)
        if vocabulary.ordinary.end(words, start) >= max(unit_end, counter_end):
            return None
        if sign and unit not in vocabulary.currencies:
            unit, unit_end = sign, end
        if negative:
            written = vocabulary.settings.get("minus", "-{}").format(written)
        self._result += f"{written} {unit or ''}".split()
        return unit_end

    def _number(self, start: int) -> tuple[str, int] | None:
        """Return the digits of the number at `start`, and its end."""
        vocabulary, words = self._vocabulary, self._words
        end = start
        while self._word(end) in vocabulary.digits and vocabulary.numerals(words, end)[0]:
            end += 1
        if end - start >= _SHORTEST_DIGIT_STRING:
            digits = (vocabulary.numerals(words, at)[0][0].value for at in range(start, end))
            return "".join(map(str, digits)), end
        number = self._integer(start)
        if not number and start == 0:  # "punto dos seis" is 0,26, but "punto dos" an item
            decimals = self._decimals(SpokenInteger(0, 0, (Numeral("digits", "0"),)))
            return decimals if decimals and decimals[1] > 2 else None
        if not number or number.numerals[0].form in vocabulary.never_first:
            return None
        if decimals := self._decimals(number):
            written, end = decimals
            scaled = read_integer(vocabulary, [written, *words[end : end + _MOST_SCALES]], 0)
            return (self._written(scaled), end + scaled.end - 1) if scaled else decimals
        if not self._context.is_number(number, start):
            return None
        mark = number.numerals[-1].mark or self._mark_of_full_stop(number, start)
        return self._written(number) + mark, number.end

    def _integer(self, start: int) -> SpokenInteger | None:
        """Return the number at `start`. In "zwischen drei und zwanzig" that is 3."""
        vocabulary, words = self._vocabulary, self._words
        number = read_integer(vocabulary, words, start)
        if number and self._word(start - 1) in vocabulary.range_starts:
            joints = [at for at in range(start, number.end) if words[at] in vocabulary.joiners]
            after = self._word(vocabulary.unit(words, number.end)[1]), self._word(number.end + 1)
            if joints and vocabulary.joiners.keys().isdisjoint(after):
                low = read_integer(vocabulary, words[start : joints[-1]], 0)
                high = read_integer(vocabulary, words, joints[-1] + 1)
                if low and high and low.value < high.value:
                    return low._replace(end=start + low.end)
        return number

    def _decimals(self, whole: SpokenInteger) -> tuple[str, int] | None:
        """Return the digits and the end of a number that goes on with a spoken decimal point."""
        vocabulary, words = self._vocabulary, self._words
        at, decimals = vocabulary.points.end(words, whole.end), ""
        if at == whole.end or whole.numerals[-1].mark or whole.value % 1:
            return None
        while group := read_integer(vocabulary, words, at, below=1000):
            is_written = group.numerals[0].section == "digits"
            # Where digits are read one by one, 三点十五 is a time of day.
            is_minutes = vocabulary.digits and group.value > 9
            if group.value % 1 or is_minutes or (is_written and decimals):
                break
            decimals, at = decimals + self._written(group), group.end
        return (f"{self._written(whole)}{vocabulary.point}{decimals}", at) if decimals else None

    def _mark_of_full_stop(self, number: SpokenInteger, start: int) -> str:
        """Return the ordinal's mark for "der 3. Versuch", and none where a sentence ends."""
        vocabulary, end = self._vocabulary, number.end
        if self._word(end) != FULL_STOP or end + 1 == len(self._words):
            return ""
        is_ordinal = (
            self._word(start - 1) in vocabulary.before_ordinals
            or self._word(end + 1) in vocabulary.after_ordinals
        )
        return vocabulary.settings["full stop"] if is_ordinal and end == start + 1 else ""

    def _written(self, number: SpokenInteger) -> str:
        first, *rest = number.numerals
        if first.section == "digits" and not rest:
            return first.form
        whole, fraction = divmod(number.value, 1)
        decimals = f"{int(Fraction(fraction) * 10**40):040}".rstrip("0") if fraction else ""
        return f"{whole}{self._vocabulary.point}{decimals}" if decimals else str(whole)
