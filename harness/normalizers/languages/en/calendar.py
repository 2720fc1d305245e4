"""Dates and clock times, in a phrase whose numbers are digits."""

import re

from harness.normalizers.languages.en.rewrites import pattern
from harness.normalizers.languages.en.spoken import ordinal
from harness.normalizers.languages.en.tables import NUMBERS

MONTHS = NUMBERS.rows("months")
MONTH_NAMES = {name: month for month in MONTHS for name in (month, month[:3])}

_MONTH = "([a-z]{3,9})"
_DAY = r"0?([1-9]|[12]\d|3[01])(?:st|nd|rd|th)?"


def is_year(digits: str) -> bool:
    return len(digits) == 4 and "1900" <= digits < "2100"


def _month_first(match: re.Match[str]) -> str:
    month, day = MONTH_NAMES.get(match[1]), match[2]
    if not month:
        return match[0]
    return f" {month} {ordinal(day)}" if day else f" {month}"


def _day_first(match: re.Match[str]) -> str:
    month = MONTH_NAMES.get(match[2])
    is_verb = match[0] == " 1 may" and not match[3]
    if not month or is_verb:
        return match[0]
    # A whole date has one order, as 2024-03-05 does not show how it was said.
    day = ordinal(match[1])
    return f" {month} {day}" if is_year(match[3]) else f" {day} {month}"


def _last_day(match: re.Match[str]) -> str:
    return f" {match[1]} {match[2]} to {ordinal(match[3])}" if match[1] in MONTHS else match[0]


RULES = [
    pattern(
        "time",
        "am pm",
        r" (1?\d)\.([0-5]\d)(?= [ap]m )",
        lambda match: f" {match[1]}{match[2].replace('00', '')}",
    ),
    pattern("time", "clock", r" o clock(?= )", " o'clock"),
    pattern("time", "o'clock", r"(?<=\d) o'clock(?= [ap]m )", ""),
    pattern(
        "date",
        MONTH_NAMES,
        rf" {_MONTH}(?:(?: the(?= \d\d?[a-z]))? {_DAY}(?= (?!percent |dollars ))|(?= \d{{4}} ))",
        _month_first,
    ),
    pattern(
        "date",
        MONTH_NAMES,
        rf"(?: the)? {_DAY}(?:(?<=[a-z]) of)? {_MONTH}(?= (\d*))",
        _day_first,
    ),
    pattern("date", MONTH_NAMES, rf" {_MONTH} (\d\d?[a-z]{{2}}) to {_DAY}(?= )", _last_day),
]
