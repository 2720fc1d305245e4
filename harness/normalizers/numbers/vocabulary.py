"""What one language's table says about its number words, units and abbreviations."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from harness.normalizers.cache import Cache
from harness.normalizers.numbers.phrases import Phrases
from harness.normalizers.numbers.table import Table
from harness.normalizers.tables import Tables

_SHARED = Tables(__file__, "signs")
_LONGEST_COMPOUND = 120
"""Letters in one word. Numbers from a million on are written as several words."""
_EDGE = 3
"""Letters at either end that tell most words from a compound of numerals."""


class Numeral(NamedTuple):
    """One number word, or one part of a compound such as "drei-und-zwanzig"."""

    section: str
    """Where the table lists it: "numerals", "scales", "halves", "offsets" or "joiners"."""
    form: str
    value: int | Fraction = 0
    mark: str = ""
    """What is written after the digits of an ordinal."""


class NumberVocabulary:
    def __init__(self, table: Table) -> None:
        self.table, self.settings = table, table.rows("settings")
        self.point = self.settings["decimal separator"]

        self.ambiguous = table.phrases("ambiguous")
        self.never_alone = table.phrases("never alone")
        self.never_first = table.phrases("never first")
        self.never_last = table.phrases("never last")
        self.never_in_lists = table.phrases("never in lists")
        self.need_multiplier = table.phrases("need a multiplier")
        self.digits = table.phrases("digits")
        self.range_starts = table.phrases("range starts")
        self.before_ordinals = table.phrases("before ordinals")
        self.after_ordinals = table.phrases("after ordinals")
        self._before_units = table.phrases("before units")
        self.around_numbers = table.phrases("around numbers")
        self.between_numbers = table.phrases("between numbers")
        self.marks = set(table.rows("written ordinals").values()) - {"-"}
        self.joiners = {form: uses.split(", ") for form, uses in table.meanings("joiners").items()}

        self.points = Phrases(table.meanings("decimal points"))
        self.cues = Phrases(table.meanings("before numbers"))
        self.counters = Phrases(table.meanings("counters"))
        self.ordinary = Phrases(table.meanings("ordinary"))
        self.abbreviations = Phrases(table.meanings("abbreviations"))
        self._read_units()
        self._read_numerals()
        starting = (
            self._whole,
            self.units,
            self.points,
            self.cues,
            self.ordinary,
            self.abbreviations,
        )
        self._first_words = set[str]().union(*(phrases.longest for phrases in starting))

    def _read_units(self) -> None:
        table, units = self.table, self.table.synonyms("units")
        first_names = table.synonyms("currencies")
        # A currency of several countries has no code.
        names = {n: code or first_names[n] for n, code in table.meanings("currencies").items()}
        kept = {code: first_names[name] for name, code in names.items()}
        signs = _SHARED.mapping("signs")
        codes = {code.lower(): code for code in [*signs.values(), *kept] if code.isupper()}
        no_signs = _SHARED.word_set("ordinary words") | units.keys()
        codes = {
            s: c for s, c in (codes | signs | table.rows("signs")).items() if s not in no_signs
        }
        self.sign_codes = {sign: code.lower() for sign, code in codes.items()}
        self.signs = {sign: kept.get(code, code.lower()) for sign, code in codes.items()}
        """The currency of each sign. Unlike a name, a sign may stand before its amount."""
        currencies = self.signs | first_names
        self.currencies = frozenset(currencies.values())
        self.units = Phrases(units | table.synonyms("cents") | currencies)

    def _read_numerals(self) -> None:
        numerals = {form: Numeral("joiners", form) for form in self.joiners}
        numerals |= {numeral.form: numeral for numeral in self._numerals()}
        whole = {form: (numeral,) for form, numeral in numerals.items() if "-" not in form}
        none = dict.fromkeys(self.table.phrases("no numerals"), ())
        self._whole = Phrases[tuple[Numeral, ...]]({**whole, **none})
        parts = numerals if "compounds" in self.settings else {}
        self._parts = {form.strip("-"): numeral for form, numeral in parts.items()}
        self._beginnings = {part[:_EDGE] for part in self._parts}
        self._ends = {part[-_EDGE:] for part in self._parts}
        self._compounds = Cache(self._split_compound)
        self.ambiguous_ordinals = {
            f"{numerals[form].value}{numerals[form].mark}": form
            for form in sorted(self.ambiguous)
            if numerals[form].mark
        }

    def _numerals(self) -> Iterator[Numeral]:
        endings = self.table.meanings("ordinal endings")
        all_take_endings = "ordinals from cardinals" in self.settings
        for section in ("numerals", "scales", "halves", "offsets"):
            for form, written in self.table.meanings(section).items():
                mark = written.lstrip("-/0123456789")
                number = written.removesuffix(mark)
                value = Fraction(number) if "/" in number else int(number)
                if (stem := form.rstrip("~")) == form:
                    yield Numeral(section, form, value, mark)
                if stem != form or all_take_endings:
                    for ending, mark in endings.items():
                        yield Numeral(section, stem + ending, value, mark)

    def compound(self, word: str) -> tuple[Numeral, ...]:
        """Return the numerals that make up all of a word, or none."""
        if word[:_EDGE] in self._beginnings or word[:2] in self._beginnings:
            is_short = len(word) <= _LONGEST_COMPOUND
            if is_short and (word[-_EDGE:] in self._ends or word[-2:] in self._ends):
                return self._compounds[word]
        return ()

    def _split_compound(self, word: str) -> tuple[Numeral, ...]:
        splits: dict[int, tuple[Numeral, ...]] = {len(word): ()}
        for start in reversed(range(len(word))):
            for end in splits:  # the longest part first
                if part := self._parts.get(word[start:end]):
                    splits[start] = (part, *splits[end])
                    break
        found = splits.get(0, ())
        return found if len(found) > 1 and found[0].section != "joiners" else ()

    def is_plain(self, word: str) -> bool:
        """Return whether a word can start no number and no phrase that the reader looks for."""
        return word not in self._first_words and word[0].isalpha() and not self.compound(word)

    def numerals(self, words: Sequence[str], start: int) -> tuple[tuple[Numeral, ...], int]:
        """Return the numerals of the word or phrase at `start`, and where it ends."""
        found, end = self._whole.find(words, start)
        if found is not None or start == len(words):
            return found or (), end
        return self.compound(words[start]), start + 1

    def unit(self, words: Sequence[str], start: int) -> tuple[str | None, int]:
        """Return the unit at `start` and its end. Millions take a preposition: "de dólares"."""
        if start < len(words) and words[start] in self._before_units:
            unit, end = self.units.find(words, start + 1)
            if unit in self.currencies:
                return unit, end
        return self.units.find(words, start)

    def is_numeral(self, word: str) -> bool:
        found = self._whole.meanings.get(word) or self.compound(word)
        return bool(found) and found[-1].section != "joiners"

    def triggers(self) -> set[str]:
        """Return a word of each phrase that may be rewritten wherever it stands."""
        phrases = {*filter(self.is_numeral, self._whole.meanings), *self.abbreviations.meanings}
        found = {each for each in phrases if " " not in each} | self.table.phrases("may change")
        rest = (words for words in map(str.split, phrases - found) if found.isdisjoint(words))
        return found | {max(words[::-1], key=len) for words in rest}
