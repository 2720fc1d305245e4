"""A language's file of words, as it holds for one region."""

import re
from collections.abc import Iterable, Sequence
from itertools import product

from harness.normalizers.cache import Cache
from harness.normalizers.characters import separate
from harness.normalizers.tables import Tables

_BRACKETS = re.compile("[()]")
_NO_PHRASES = ("settings", "regions", "letter variants", "times", "rewrites", "ordinal endings")


def _apart(character: str) -> str:
    return f" {character} " if "가" <= character <= "힣" else character


def expand(form: str) -> list[str]:
    """Return the phrases that a form stands for, as tokens: `un(|e)` gives `un` and `une`."""
    phrases = [form]
    if "(" in form:
        choices = (part.split("|") for part in _BRACKETS.split(form))
        phrases = list(map("".join, product(*choices)))
    if max(form, default="") >= "\u3000":  # each character is a token
        phrases = ["".join(map(_apart, separate(phrase))) for phrase in phrases]
    return [" ".join(phrase.split()) for phrase in phrases]


class Table:
    """Any section may be missing. One such as `[signs: pesos]` adds rows in some regions."""

    def __init__(self, file: Tables, variants: Sequence[str] = ()) -> None:
        self._file, self._variants = file, variants
        self._parsed = Cache(self._parse)

    def regional(self, tag: str) -> "Table":
        """Return the table for a code such as es-MX, which is this one for most regions."""
        regions = self.rows("regions")
        variants = next((regions[part] for part in tag.split("-")[1:] if part in regions), "")
        return Table(self._file, variants.split(", ")) if variants else self

    def _lines(self, section: str) -> list[tuple[list[str], str]]:
        names = [section, *(f"{section}: {variant}" for variant in self._variants)]
        rows = (row for n in names if n in self._file.sections for row in self._file.rows(n))
        parts = (row.partition(" = ") for row in rows)
        return [(forms.split(", "), value) for forms, _, value in parts]

    def _parse(self, section: str) -> list[tuple[list[str], str]]:
        lines = self._lines(section)
        return [([each for form in forms for each in expand(form)], v) for forms, v in lines]

    def rows(self, section: str) -> dict[str, str]:
        """Return rows such as `a, b = c` as `{"a": "c", "b": "c"}`."""
        return {form: value for forms, value in self._lines(section) for form in forms}

    def meanings(self, section: str) -> dict[str, str]:
        """Return the same with each phrase spelled out."""
        return {phrase: value for row, value in self._parsed[section] for phrase in row}

    def lists(self, section: str) -> list[list[str]]:
        """Return the phrases of each row."""
        return [row for row, _ in self._parsed[section]]

    def phrases(self, section: str) -> frozenset[str]:
        return frozenset(self.meanings(section))

    def sections(self) -> set[str]:
        """Return the names of the sections that list phrases."""
        return {section.partition(":")[0] for section in self._file.sections} - {*_NO_PHRASES}

    def all_phrases(self, sections: Iterable[str]) -> list[str]:
        return [phrase for section in sections for row in self.lists(section) for phrase in row]

    def synonyms(self, section: str) -> dict[str, str]:
        """Return the first phrase of its row for each phrase."""
        return {phrase: row[0] for row in self.lists(section) for phrase in row}
