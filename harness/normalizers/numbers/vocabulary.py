"""What one language's table says about its number words, units and abbreviations."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from harness.normalizers.cache import Cache
from harness.normalizers.numbers.phrases import PhraseTable, expand
from harness.normalizers.tables import Tables

LONGEST_COMPOUND = 120
"""Letters in one word. Numbers from a million on are written as several words."""


class Numeral(NamedTuple):
    """One number word, or one part of a compound such as "drei-und-zwanzig"."""

    section: str
    """Where the table lists it: "numerals", "scales", "halves", "offsets" or "joiners"."""
    form: str
    value: int | Fraction = 0
    mark: str = ""
    """What is written after the digits of an ordinal."""


class Vocabulary:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.settings = self.rows("settings")
        self.point = self.settings["decimal separator"]

        self.ambiguous = self.phrases("ambiguous")
        self.never_alone = self.phrases("never alone")
        self.never_first = self.phrases("never first")
        self.never_last = self.phrases("never last")
        self.need_multiplier = self.phrases("need a multiplier")
        self.digits = self.phrases("digits")
        self.range_starts = self.phrases("range starts")
        self.before_ordinals = self.phrases("before ordinals")
        self.after_ordinals = self.phrases("after ordinals")
        self.before_units = self.phrases("before units")
        self.marks = set(self.rows("written ordinals").values()) - {"-"}
        self.around_numbers = self.phrases("around numbers")
        self.joiners = {form: uses.split(", ") for form, uses in self.meanings("joiners").items()}

        self.points = self._phrase_table("decimal points")
        self.cues = self._phrase_table("before numbers")
        self.counters = self._phrase_table("counters")
        self.ordinary = self._phrase_table("ordinary")
        self.abbreviations = PhraseTable(self.meanings("abbreviations"))
        self.currencies = self.synonyms("currencies")
        self.units = PhraseTable(self.synonyms("units") | self.synonyms("cents") | self.currencies)

        numerals = {form: Numeral("joiners", form) for form in self.joiners}
        numerals |= dict(self._numerals())
        self._parts = {form.strip("-"): numeral for form, numeral in numerals.items()}
        whole = {form: (numeral,) for form, numeral in numerals.items() if "-" not in form}
        self._whole = PhraseTable[tuple[Numeral, ...]](
            {**whole, **dict.fromkeys(self.phrases("no numerals"), ())}
        )
        self._first_parts = tuple(self._parts) if "compounds" in self.settings else ()
        self.compounds = Cache(self._split_compound)
        self.is_plain = Cache(self._is_plain).__getitem__
        self.ambiguous_ordinals = {
            f"{numeral.value}{numeral.mark}": form
            for form, numeral in numerals.items()
            if numeral.mark and form in self.ambiguous
        }

    def rows(self, section: str) -> dict[str, str]:
        """Return a section's rows such as `a, b = c`. A table may leave any section out."""
        return self._tables.mapping(section) if section in self._tables.sections else {}

    def meanings(self, section: str) -> dict[str, str]:
        """Return the same with each phrase spelled out."""
        rows = self.rows(section).items()
        return {phrase: value for form, value in rows for phrase in expand(form)}

    def lists(self, section: str) -> list[list[str]]:
        """Return the phrases of each row of a section."""
        rows = self._tables.rows(section) if section in self._tables.sections else []
        forms = (row.partition(" = ")[0].split(", ") for row in rows)
        return [[phrase for form in row for phrase in expand(form)] for row in forms]

    def phrases(self, section: str) -> frozenset[str]:
        return frozenset(phrase for row in self.lists(section) for phrase in row)

    def synonyms(self, section: str) -> dict[str, str]:
        """Return the first phrase of its row for each phrase."""
        return {phrase: row[0] for row in self.lists(section) for phrase in row}

    def _phrase_table(self, section: str) -> PhraseTable[bool]:
        return PhraseTable(dict.fromkeys(self.phrases(section), True))

    def _numerals(self) -> Iterator[tuple[str, Numeral]]:
        endings = self.meanings("ordinal endings")
        for section in ("numerals", "scales", "halves", "offsets"):
            for form, written in self.meanings(section).items():
                number, mark = re.split("(?<=[0-9])(?![0-9/])", written)
                value = Fraction(number) if "/" in number else int(number)
                stem = form.rstrip("~")
                marks = {} if form.endswith("~") else {form: mark}
                if form.endswith("~") or "ordinals from cardinals" in self.settings:
                    marks |= {stem + ending: mark for ending, mark in endings.items()}
                for word, mark in marks.items():
                    yield word, Numeral(section, word, value, mark)

    def _split_compound(self, word: str) -> tuple[Numeral, ...]:
        """Return the numerals that make up all of a word, or none."""
        if len(word) > LONGEST_COMPOUND or not word.startswith(self._first_parts):
            return ()
        splits: dict[int, tuple[Numeral, ...]] = {len(word): ()}
        for start in reversed(range(len(word))):
            for end in splits:  # the longest part first
                if part := self._parts.get(word[start:end]):
                    splits[start] = (part, *splits[end])
                    break
        return splits[0] if len(splits.get(0, ())) > 1 else ()

    def _is_plain(self, word: str) -> bool:
        """Return whether a word can start no number and no phrase that the reader looks for."""
        tables = self._whole, self.units, self.cues, self.ordinary, self.abbreviations
        starts_phrase = any(table.starts(word) for table in tables)
        return word[0].isalpha() and not starts_phrase and not self.compounds[word]

    def numerals(self, words: Sequence[str], start: int) -> tuple[tuple[Numeral, ...], int]:
        """Return the numerals of the word or phrase at `start`, and where it ends."""
        found, end = self._whole.find(words, start)
        if found or start == len(words):
            return found or (), end
        return self.compounds[words[start]], start + 1

    def is_numeral(self, phrase: str) -> bool:
        found = self.numerals(phrase.split(), 0)[0]
        return bool(found) and found[-1].section != "joiners"

    def triggers(self) -> set[str]:
        """Return a word of each phrase that may be rewritten wherever it stands."""
        numerals = [form for form in self._whole.meanings if self.is_numeral(form)]
        phrases = *numerals, *self.abbreviations.meanings
        return {max(phrase.split()[::-1], key=len) for phrase in phrases} | self.phrases(
            "may change"
        )

    def words(self) -> set[str]:
        """Return every word that can bear on how a number is read."""
        tables = self.points, self.cues, self.counters, self.ordinary, self.abbreviations
        phrases = [phrase for table in (*tables, self.units) for phrase in table.meanings]
        phrases += [*self._whole.meanings, *self.range_starts, *self.before_units]
        phrases += [*self.before_ordinals, *self.after_ordinals, *self.around_numbers]
        for section in ("context", "native counters", "other counters", "sino counters"):
            phrases += self.phrases(section)
        return set(" ".join(phrases).split())
