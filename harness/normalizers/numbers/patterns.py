"""Rewrite times, dates and money, once their numbers are digits."""

import re
from collections.abc import Iterable, Mapping

from harness.normalizers.cache import compiled
from harness.normalizers.numbers.phrases import expand
from harness.normalizers.numbers.vocabulary import Vocabulary

_HOUR = "0?(?P<H>1?[0-9]|2[0-4])"
_DAY = "0?(?P<D>[1-9]|[12][0-9]|3[01])"
_MONTH = "0?(?P<M>[1-9]|1[0-2])"
_YEAR = "(?P<Y>[12][0-9]{3})"
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (value // 10) + _ROMAN_UNITS[value % 10]: value for value in range(1, 31)}

# What a row may say in capitals. MARK is what follows the digits of an ordinal.
_PLACEHOLDERS = {
    "N": "(?P<N>[0-9]+(?:[.,][0-9]+)?)",
    "I": "(?P<I>[0-9]+)",
    "J": "(?P<J>[0-9]+)",
    "DIGIT": "(?P<DIGIT>[0-9])",
    "C": "(?P<C>[0-9]{1,2})",
    "I.DIGIT": "(?P<I>[0-9]+)[.,](?P<DIGIT>[0-9])",
    "I.00": "(?P<I>[0-9]+)[.,]00?",
    "I:J": "(?P<I>[0-9]{1,3}):(?P<J>[0-9])",
    "I/J": "(?P<I>[0-9]{1,2})/(?P<J>[0-9]{1,3})",
    "ORDINAL": "(?P<I>[0-9]+)MARK",
    "ROMAN": f"(?P<ROMAN>{'|'.join(_ROMAN)})MARK?",
    "H": _HOUR,
    "ORDINAL_H": _HOUR + "MARK",
    "M": "(?:0 ?)?(?P<M>[1-5]?[0-9])",
    "FIVES": "(?P<M>[1-5]?5|[1-5]0)",
    "H:M": _HOUR + ":(?P<M>[0-5][0-9])",
    "H.M": _HOUR + "[.,](?P<M>[0-5][0-9])",
    "H:00": _HOUR + ":00",
    **{f"H.{decimals}": f"{_HOUR}[.,]{decimals}" for decimals in (1, 3, 5, 25, 75)},
    "D": _DAY + "MARK?",
    "M/Y": f"{_MONTH}/{_YEAR}",
}
_ELEMENT = re.compile(r"(?:\([^)]*\)|[^ (])+")
_ROLES = {"<": "(?P<kept>{})", ">": "(?={})", "!": "(?!{})", "": "(?:{})"}
_DATES = [
    f"(?<= ){_DAY}(?P<by>[./]){_MONTH}(?P=by){_YEAR}(?= )",
    f"(?<= ){_YEAR}(?P<by>[./]){_MONTH}(?P=by){_DAY}(?= )",
]
_ANY_DIGIT = frozenset("0123456789")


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


class NumberPattern:
    """A row such as `viertel vor H = {H}:-15`."""

    def __init__(
        self,
        row: tuple[str, str],
        is_time: bool,
        placeholders: Mapping[str, str],
        lists: Mapping[str, Iterable[str]],
    ) -> None:
        source, self._template = row
        self._is_time, self._pattern = is_time, "(?<= )"
        self.is_literal = not any(map(str.isupper, source))
        self.words: set[str] = set()
        self.needs: list[frozenset[str]] = []
        """A text can match only if it has a word or a character from each of these."""
        for element in _ELEMENT.findall(source):
            role, body = (element[0], element[1:]) if element[0] in "<>!" else ("", element)
            if body in placeholders:
                pattern = placeholders[body] + " "
                separators = frozenset(".,") if "." in body else frozenset(":/") & {*body}
                self.needs += [] if body == "ROMAN" else [separators or _ANY_DIGIT]
            else:
                phrases = list(lists.get(body, ()) if body.isupper() else expand(body))
                pattern = f"(?P<{body}>{either(phrases)})" if body.isupper() else either(phrases)
                self.words.update(" ".join(phrases).split())
                if role != "!" and all(phrases):
                    self.needs.insert(0, frozenset(phrase.split()[-1] for phrase in phrases))
            self._pattern += _ROLES[role].format(pattern)

    def apply(self, text: str) -> str:
        return compiled(self._pattern).sub(self._fill, text)

    def _fill(self, match: re.Match[str]) -> str:
        found = {name: text.strip() for name, text in match.groupdict("").items()}
        if "ROMAN" in found:
            found["ROMAN"] = str(_ROMAN[found["ROMAN"]])
        written = self._template.format_map(found)
        return f"{found.get('kept', '')} {_clock(written) if self._is_time else written} ".lstrip()


class Patterns:
    """All the rows of one language, in order."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._date = vocabulary.settings["date"]
        self._months = [row[0] for row in vocabulary.lists("months")]
        lists = {
            "MONTH": vocabulary.phrases("months"),
            "UNIT": frozenset([*vocabulary.units.meanings.values(), *vocabulary.counters.meanings]),
            "CURRENCY": frozenset(vocabulary.currencies.values()),
        }
        marks = f"(?:{'|'.join(sorted(vocabulary.marks)) or '(?!)'})"
        placeholders = {name: each.replace("MARK", marks) for name, each in _PLACEHOLDERS.items()}
        # Other marks make a year a decade.
        placeholders["Y"] = f"{_YEAR}(?:{vocabulary.settings.get('marks of years', '')})?"
        times = {"H:M": "{H}:{M}"} | vocabulary.rows("times")
        others = vocabulary.rows("rewrites") | _money(vocabulary)
        self._patterns = [
            NumberPattern(row, rows is times, placeholders, lists)
            for rows in (times, others)
            for row in rows.items()
        ]
        self.words = {word for pattern in self._patterns for word in pattern.words}
        self.triggers = {word for p in self._patterns if p.is_literal for word in p.needs[0]}
        """The words of the rows that can match where there is no number."""
        if any("ROMAN" in source for source in others):
            self.triggers.update(each + mark for each in _ROMAN for mark in ("", *vocabulary.marks))

    def apply(self, words: list[str]) -> list[str]:
        text = f" {' '.join(words)} "
        if "/" in text or "." in text:
            for date in _DATES:
                text = compiled(date).sub(self._spell_date, text)
        lacks = {*text, *text.split()}.isdisjoint
        for pattern in self._patterns:
            if not lacks(pattern.needs[0]) and not any(map(lacks, pattern.needs)):
                text = pattern.apply(text)
        return text.split()

    def _spell_date(self, match: re.Match[str]) -> str:
        month = self._months[int(match["M"]) - 1] if self._months else match["M"]
        return self._date.format(D=match["D"], MONTH=month, Y=match["Y"])


def _money(vocabulary: Vocabulary) -> dict[str, str]:
    """Return the rows that write an amount of money with two decimals or none."""
    point, rows = vocabulary.point, {}
    if cents := {row[0]: vocabulary.meanings("cents")[row[0]] for row in vocabulary.lists("cents")}:
        whole = f"{{I}}{point}{{C:0>2}} {{CURRENCY}}"
        joiners = "|".join(vocabulary.phrases("before cents"))
        rows[f"I CURRENCY ({joiners}|) C ({'|'.join(cents)})"] = whole
        rows["I CURRENCY C !UNIT"] = whole
        rows |= {f"C ({cent})": f"0{point}{{C:0>2}} {currency}" for cent, currency in cents.items()}
    rows["I.00 CURRENCY"] = "{I} {CURRENCY}"
    rows["I.DIGIT CURRENCY"] = f"{{I}}{point}{{DIGIT}}0 {{CURRENCY}}"
    return rows
