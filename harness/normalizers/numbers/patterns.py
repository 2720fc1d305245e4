"""Rewrite times, dates and money, once their numbers are digits."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from harness.normalizers.numbers.phrases import Phrases
from harness.normalizers.numbers.placeholders import PLACEHOLDERS, ROMAN, YEAR
from harness.normalizers.numbers.table import expand
from harness.normalizers.numbers.vocabulary import NumberVocabulary

_ELEMENT = re.compile(r"([<>!]?)((?:\([^)]*\)|[^ (])+)")
_ROLES = {"<": "(?P<kept>{})", ">": "(?={})", "!": "(?!{})", "": "(?:{})"}
_LONGEST_UNIT = 50
_ANY_DIGIT = frozenset("0123456789")
_SEPARATORS = {".": frozenset(".,"), ":": frozenset(":"), "/": frozenset("./")}


def either(phrases: Iterable[str]) -> str:
    """Return a pattern for any of these phrases with the space after it, the longest first."""
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return "|".join(re.escape(phrase) + " " * bool(phrase) for phrase in longest_first) or "(?!)"


def _clock(time: str) -> str:
    """Write an hour and minutes to add, such as `3:-30+5`, as a time of day: `2:35`."""
    hour, _, offsets = time.partition(":")
    carry, minute = divmod(sum(map(int, re.findall("[-+]?[0-9]+", offsets))), 60)
    if carry:  # Half an hour before one o'clock is 12:30.
        hour = str((int(hour) + carry) % 24 or 12)
    return f"{hour}:{minute:02}"


class _Row:
    """A row such as `viertel vor H = {H}:-15`."""

    def __init__(self, source: str, result: str, is_time: bool, patterns: "Patterns") -> None:
        self._result, self._is_time, self._patterns = result, is_time, patterns
        self._not_before_unit = source.endswith(" !UNIT")
        self._elements: list[tuple[str, str]] = _ELEMENT.findall(source.removesuffix(" !UNIT"))
        self.words: set[str] = set()
        self.needs: list[frozenset[str]] = []
        """A text can match only if it has a word or a character from each of these."""
        self.needs_digits = False
        last = []
        for role, body in self._elements:
            if body == "ROMAN":
                last.append(patterns.roman)
            elif body not in patterns.placeholders:
                phrases = patterns.phrases(body)
                self.words.update(" ".join(phrases).split())
                if role != "!" and all(phrases):
                    need = frozenset(phrase.split()[-1] for phrase in phrases)
                    self.needs.insert(len(self.needs) if role else 0, need)
            elif role != "!":
                self.needs_digits = True
                last.append(next((_SEPARATORS[c] for c in body if c in _SEPARATORS), _ANY_DIGIT))
        self.needs += last

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        pattern = "(?<= )"
        for role, body in self._elements:
            if body in self._patterns.placeholders:
                part = self._patterns.placeholders[body] + " "
            else:
                part = either(self._patterns.phrases(body))
                part = f"(?P<{body}>{part})" if body.isupper() and role != "!" else part
            pattern += _ROLES[role].format(part)
        return re.compile(pattern)

    def apply(self, text: str) -> str:
        return self._regex.sub(self._fill, text)

    def _fill(self, match: re.Match[str]) -> str:
        if self._not_before_unit:
            following = match.string[match.end() : match.end() + _LONGEST_UNIT].split()
            if self._patterns.units.end(following, 0):
                return match[0]
        found = {name: text.strip() for name, text in match.groupdict("").items()}
        if "ROMAN" in found:
            found["ROMAN"] = str(ROMAN[found["ROMAN"]])
        if "MM" in found:
            found["MONTH"] = self._patterns.months[int(found["MM"]) - 1]
        written = self._result.format_map(found)
        return f"{found.get('kept', '')} {_clock(written) if self._is_time else written} ".lstrip()


class Patterns:
    """All the rows of one language, in order."""

    def __init__(self, vocabulary: NumberVocabulary) -> None:
        table, settings = vocabulary.table, vocabulary.settings
        self._table = table
        self.months = [row[0] for row in table.lists("months")] or list(map(str, range(1, 13)))
        self.roman = frozenset(each + mark for each in ROMAN for mark in ("", *vocabulary.marks))
        measures = frozenset(table.synonyms("units").values())
        counted = [*vocabulary.units.meanings.values(), *table.phrases("counters")]
        self.units = Phrases(dict.fromkeys(counted, True))
        self._lists = {
            "MEASURE": measures,
            "MONTH": table.phrases("months"),
            "CURRENCY": vocabulary.currencies,
            "UNIT": frozenset(counted),
        }
        marks = f"(?:{'|'.join(sorted(vocabulary.marks)) or '(?!)'})"
        self.placeholders = {key: each.replace("MARK", marks) for key, each in PLACEHOLDERS.items()}
        # Other marks make a year a decade.
        self.placeholders["Y"] = f"{YEAR}(?:{settings.get('marks of years', '')})?"
        dates = {"D/MM/Y": settings["date"], "Y/MM/D": settings["date"], "I 1/2": "{I}.5"}
        times = {"H:M": "{H}:{M}"} | table.rows("times")
        self._rows = [
            _Row(source, result.replace(".", vocabulary.point), rows is times, self)
            for rows in (dates, times, table.rows("rewrites"), _money(vocabulary))
            for source, result in rows.items()
        ]
        self._by_need: dict[str, list[int]] = defaultdict(list)
        for number, row in enumerate(self._rows):
            for need in row.needs[0]:
                self._by_need[need].append(number)
        self.words = set[str]().union(*(row.words for row in self._rows))

    def triggers(self, others: set[str]) -> set[str]:
        """Return a word of each row that can match without digits and without any of `others`."""
        found: set[str] = set()
        for row in self._rows:
            if not row.needs_digits and not any(need <= others for need in row.needs):
                found |= self.roman if self.roman in row.needs else row.needs[0]
        return found

    def phrases(self, element: str) -> Iterable[str]:
        """Return what an element matches. RULERS, say, is any phrase of the section [rulers]."""
        if not element.isupper():
            return expand(element)
        return self._lists.get(element) or self._table.phrases(element.lower().replace("_", " "))

    def apply(self, words: list[str]) -> list[str]:
        text = before = f" {' '.join(words)} "
        present = {*text, *words}
        numbers = {
            number for need in present & self._by_need.keys() for number in self._by_need[need]
        }
        for number in sorted(numbers):
            if not any(map(present.isdisjoint, self._rows[number].needs)):
                text = self._rows[number].apply(text)
        return words if text == before else text.split()


def _money(vocabulary: NumberVocabulary) -> dict[str, str]:
    """Return the rows that write an amount of money with two decimals or none."""
    table, rows = vocabulary.table, {}
    if cents := [row[0] for row in table.lists("cents")]:
        joiners = "|".join(sorted(table.phrases("before cents")))
        whole = "{I}.{C:0>2} {CURRENCY}"
        rows[f"I CURRENCY ({joiners}|) C ({'|'.join(cents)})"] = whole
        rows["I CURRENCY C !UNIT"] = whole
        for cent in cents:
            rows[f"C ({cent})"] = "0.{C:0>2} " + vocabulary.signs[table.meanings("cents")[cent]]
    rows["I.00 CURRENCY"] = "{I} {CURRENCY}"
    rows["I.DIGIT CURRENCY"] = "{I}.{DIGIT}0 {CURRENCY}"
    return rows
