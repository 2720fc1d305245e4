"""What stands around a number: currencies, units, fractions, dates, times and signs.

The rules work on a phrase whose numbers are digits, with a space on both sides of every word.
"""

import re
from itertools import dropwhile
from math import gcd

from harness.normalizers.changes import Replacement
from harness.normalizers.english.spoken import SPOKEN, ordinal
from harness.normalizers.tables import mapping, rows, word_set

CURRENCIES = mapping("numbers", "currency signs")
MONTHS = rows("numbers", "months")
MONTH_NAMES = {name: month for month in MONTHS for name in (month, month[:3])}

_UNITS = {
    name: (forms.split("/")[0], forms.split("/")[-1])
    for names in (mapping("numbers", "units"), mapping("numbers", "money"))
    for alias, forms in names.items()
    for name in (alias, *forms.split("/"))
}
"""Each name of a unit, with the singular and the plural that we write."""
_MONEY = frozenset(
    name for forms in mapping("numbers", "money").values() for name in forms.split("/")
)
_LONGEST_UNIT = max(name.count(" ") for name in _UNITS) + 1
_UNIT_WORDS = frozenset(word for name in _UNITS for word in name.split()) - {"a", "an"}
_DENOMINATORS = mapping("numbers", "denominators")
_ROMAN = mapping("numbers", "roman")
_NUMBERED = word_set("numbers", "numbered in roman")
_COUNTED = word_set("numbers", "before a count")

MEASURES = word_set("numbers", "measures") | {name for name in _UNITS if len(name) > 2}
"""After these a number is a quantity, not a group of digits."""
WORDS = frozenset().union(
    _UNIT_WORDS, MEASURES, MONTH_NAMES, CURRENCIES, _DENOMINATORS, _ROMAN, ("o'clock", "am", "pm")
)
LEADERS = frozenset({*MONTH_NAMES, *_NUMBERED, *_COUNTED, "negative"})
STARTERS = frozenset({*CURRENCIES, *_ROMAN} - {"i"})

_NUMBER = r"\d+(?:\.\d+)?"
_MONTH = "|".join(MONTH_NAMES)
_DAY = r"0?([1-9]|[12]\d|3[01])(?:st|nd|rd|th)?"


def is_year(digits: str) -> bool:
    return len(digits) == 4 and "1900" <= digits < "2100"


def is_ascending(low: str, high: str) -> bool:
    """Whether two written numbers make a range. 555-0187 and 555-1234 do not; 2019-20 does."""
    if is_year(low) and len(high) == 2:
        return low[2:] < high
    if len(low) == 3 and len(high) == 4 and (low + high).isdigit() and low[-1] + high[-1] != "00":
        return False
    padded = any(len(number) > 1 and number[0] == "0" != number[1] != "." for number in (low, high))
    return not padded and float(low) < float(high)


def _sign_as_word(match: re.Match[str]) -> str:
    sign, amount = match.groups()
    if amount is None:
        return f" {CURRENCIES[sign]}"
    if sign == "£" and re.fullmatch(r"0\.\d\d", amount):
        return f" {int(amount[2:])} pence"
    return f" {amount} {CURRENCIES[sign]}"


def _unit(match: re.Match[str]) -> str:
    amount, words = match[1], match[2].split()
    for count in range(min(len(words), _LONGEST_UNIT), 0, -1):
        if (name := " ".join(words[:count])) in _UNITS:
            break
    else:
        return match[0]
    singular, plural = _UNITS[name]
    if (name == "p" and len(amount) > 2) or (name == "second" and is_year(amount)):
        return match[0]
    rest = words[count:]
    if plural in _MONEY:
        if "." in amount:
            whole, decimals = amount.split(".")
            decimals = decimals.rstrip("0")
            amount = f"{whole}.{decimals:0<2}" if decimals else whole
        if rest and rest[0] in (singular, plural):  # "$5 million dollars"
            rest = list(dropwhile((singular, plural).__contains__, rest))
    return " ".join(["", amount, singular if amount == "1" else plural, *rest])


def _with_cents(match: re.Match[str]) -> str:
    whole, currency, cents = match[1], match[2], match[3] or match[4]
    return f" {whole}.{cents:0>2} {currency}"


def _fraction(match: re.Match[str]) -> str:
    before, top, name = match.groups("")
    bottom = _DENOMINATORS.get(name)
    # "The last three quarters" counts them, and "two third parties" has no plural.
    if not bottom or before.strip() in _COUNTED or (top == "1") == name.endswith("s"):
        return match[0]
    proper = int(top) < int(bottom) and (gcd(int(top), int(bottom)) == 1 or bottom != "4")
    return f"{before} {top}/{bottom}" if proper else match[0]


def _a_fraction(match: re.Match[str]) -> str:
    name = match[1] or match[2]
    return f" 1/{_DENOMINATORS[name]}" if name in _DENOMINATORS and name[-1] != "s" else match[0]


def _roman(match: re.Match[str]) -> str:
    return f" {match[1]} {_ROMAN[match[2]]}" if match[1] in _NUMBERED else match[0]


Rewrite = tuple[str, frozenset[str], str, Replacement]
"""A rule's name, words of which it needs one, its pattern and its replacement."""


def _needs(words: str) -> frozenset[str]:
    return frozenset(words.split())


_MAJOR = "dollars?|euros?|pounds?|rupees?"
_MINOR = "cents?|pence|penny|p|paise"

SPOKEN_PRICE: Rewrite = (
    "currency",
    _MONEY,
    rf" (?:{SPOKEN}?(\d+)|a) ({_MAJOR}) {SPOKEN}([1-9]\d)(?= (?:$|a |an |and |to |per |, ))",
    lambda match: f" {match[1] or 1}.{match[3]} {match[2]}",
)

REWRITES: list[Rewrite] = [
    ("cardinal", frozenset(_ROMAN), rf" ([a-z]+) ({'|'.join(_ROMAN)})(?= )", _roman),
    ("sign", _needs("negative"), r" negative(?= \W? ?\d)", " minus"),
    ("fraction", frozenset(_DENOMINATORS), r"( [a-z]+)? (\d) (\w+)(?= )", _fraction),
    (
        "fraction",
        _needs("a"),
        r" a (?:(half)|(\w+)(?= of ))(?= )|(?<=\d and) a (quarter|3rd)(?= )",
        lambda m: _a_fraction(m) if not m[3] else f" 1/{_DENOMINATORS[m[3]]}",
    ),
    ("fraction", _needs("half"), r"(?<!st|nd|he) half(?: an?(?= )|(?= of ))", " 1/2"),
    ("fraction", _needs("and"), r"(?<=\d) and(?= \d/\d )", ""),
    ("fraction", _needs("1/2"), r" (\d+) 1/2(?= )", r" \1.5"),
    (
        "currency",
        frozenset(CURRENCIES),
        rf" ([{''.join(CURRENCIES)}])(?: ({_NUMBER}))?(?= )",
        _sign_as_word,
    ),
    ("currency", _needs("a"), r" a(?= (?:dollar|euro|pound|cent) )", " 1"),
    (
        "time",
        _needs("am pm"),
        r" (1?\d)\.([0-5]\d)(?= [ap]m )",
        lambda m: f" {m[1]}{m[2].replace('00', '')}",
    ),
    ("time", _needs("o'clock"), r"(?<=\d) o'clock(?= [ap]m )", ""),
    ("unit", _UNIT_WORDS, r" (\d[\d./]*)((?: [a-z.]+)+)(?= )", _unit),
    (
        "currency",
        _needs("cent cents pence penny paise"),
        rf" (\d+) ({_MAJOR})(?: and)? (?:(\d\d?)) (?:{_MINOR})()(?= )",
        _with_cents,
    ),
    ("currency", _needs("dollars"), r" 0\.(\d\d) dollars(?= )", lambda m: f" {int(m[1])} cents"),
    (
        "range",
        _needs("to between"),
        rf"(?<=\d) ({_MAJOR}|cents?)(?= (?:to|and) {_NUMBER} \1s? )",
        "",
    ),
    (
        "date",
        frozenset(MONTH_NAMES),
        rf" ({_MONTH})(?: the(?= \d+[a-z]))? {_DAY}(?= )(?! (?:percent|dollars) )",
        lambda m: f" {MONTH_NAMES[m[1]]} {ordinal(m[2])}",
    ),
    (
        "date",
        frozenset(MONTH_NAMES),
        rf"(?: the)? {_DAY}(?:(?<=[a-z]) of)? ({_MONTH})(?= )",
        lambda m: f" {ordinal(m[1])} {MONTH_NAMES[m[2]]}",
    ),
    (
        "date",
        frozenset(MONTH_NAMES),
        rf" ({_MONTH})(?= \d{{4}} )",
        lambda m: f" {MONTH_NAMES[m[1]]}",
    ),
]
