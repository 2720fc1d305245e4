"""What digits and symbols within one chunk stand for: 1,200, 5-10%, 6:05, lena@orchard.org."""

import re

from harness.normalizers.cache import compiled
from harness.normalizers.changes import Log, Replacement, record
from harness.normalizers.languages.en.calendar import MONTHS, is_year
from harness.normalizers.languages.en.tables import NUMBERS, WORD_LISTS

_SCALES = NUMBERS.mapping("scale letters")
_DOMAINS = WORD_LISTS.word_set("domains")
_CLIPPED = WORD_LISTS.mapping("clipped")
_END_IN_IN = WORD_LISTS.word_set("end in in")
_CURRENCIES = NUMBERS.mapping("currency signs")
_DOLLARS = NUMBERS.mapping("dollar letters")
_MONEY = f"[{''.join(_CURRENCIES)}]"
_OPENS = r"(?:(?<![^\s(=])|(?<=^[\"';\[]))"
"""Where a dash is a sign. Curly quotation marks have become ";" by now."""
_AMOUNT = r"\d+(?:[.:]\d+)?"


def _is_ascending(low: str, high: str) -> bool:
    """Return whether two numbers make a range. 555-0187 and 555-1234 do not; 2019-20 does."""
    if is_year(low) and len(high) == 2:
        return low[2:] < high
    grouped = (len(low), len(high)) in ((3, 4), (4, 4), (5, 4)) and (low + high).isdigit()
    if grouped and low[-1] + high[-1] != "00" and not "1" <= low < high < "21":
        return False
    padded = any(number[0] == "0" and number[1:2].isdigit() for number in (low, high))
    return not padded and float(low) < float(high)


def _address(match: re.Match[str]) -> str:
    host = match[0].partition("/")[0]
    parts = host.split(".")
    if parts[0] != "www" and _DOMAINS.isdisjoint(parts[1:]) and "@" not in host:
        return match[0]
    return match[0].replace(".", " dot ").replace("/", " slash ").replace("_", " underscore ")


def _iso_date(match: re.Match[str]) -> str:
    year, month, day = match.groups()
    return f" {MONTHS[int(month) - 1]} {day} {year} "


def _slashed_date(match: re.Match[str]) -> str:
    first, second, year = map(int, match.groups())
    if 1 <= second <= 12 < first:
        return f" {first} {MONTHS[second - 1]} {year:02} "
    if 1 <= first <= 12 < second or 1 <= first == second <= 12:
        return f" {MONTHS[first - 1]} {second} {year:02} "
    return f" {first} {second} {year:02} "  # 3/4/2020 is in March or in April


def _range(match: re.Match[str]) -> str:
    sign, low, suffix, second_sign, high = match.groups("")
    if sign and not second_sign:
        return f"{low}{suffix} to {sign}{high}"
    if sign or suffix or ":" in low + high or _is_ascending(low, high):
        return f"{sign}{low}{suffix} to {second_sign}{high}"
    return match[0]


def _time(match: re.Match[str]) -> str:
    hour, minutes = int(match[1]), match[2]
    return f"{hour} o'clock " if minutes == "00" and 0 < hour <= 12 else f"{hour}{minutes} "


def _slash(match: re.Match[str]) -> str:
    parts = match[0].split("/")
    is_fraction = len(parts) == 2 and max(map(len, parts)) < 4 and _is_ascending(*parts)
    if is_fraction:
        return match[0]
    # Blood pressure, but not a 70/30 split.
    high, low = map(int, parts) if len(parts) == 2 and len(match[0]) < 8 else (0, 0)
    is_pressure = 30 <= low < high < 300 and high >= 70 and high + low != 100
    return (" over " if is_pressure else " ").join(parts)


def _dropped_g(match: re.Match[str]) -> str:
    before = match.string[: match.start()]
    word = compiled("[^a-z]").split(before)[-1] + "in"
    closes_quotation = "'" in before or word.endswith("ain") or word in _END_IN_IN
    return "in" if closes_quotation else "ing"


Notation = tuple[str, str, str, Replacement]
"""A rule's name, a piece of text that it needs, its pattern and its replacement."""

_OF_WORDS: list[Notation] = [
    ("symbol", ".", r"(?<![\w.@-])[\w@-]*(?:\.[\w@-]+)+(?:/[\w./-]*\w)?", _address),
    ("symbol", "#", r"\b([a-g])#", r"\1 sharp "),
    ("symbol", "#", r"#(?=[a-z])", " hashtag "),
    ("symbol", "<", r"^<(?=$|\W?\d)", " less than "),
    ("symbol", ">", r"^>(?=$|\W?\d)", " greater than "),
    ("unit", "/", r"\b(k?m|mi|m?g|ml|mmol|[kmg]b)/(?=(?:h|hr|s|kg|[dm]?l|day)\b)", r"\1 per "),
    ("currency", "$", r"\b(?:us|u\.s\.)\$", "$"),
    ("currency", "$", rf"\b({'|'.join(_DOLLARS)})\$(?=\d|$)", lambda m: f"{_DOLLARS[m[1]]} "),
    ("abbreviation", "no.", r"\bno\.(?=\d)", "number "),
    ("informal", "in'", r"(?<=[a-z]{2})in'(?=\W{0,3}$)", _dropped_g),
    ("informal", "'", rf"(?<![\w'])({'|'.join(_CLIPPED)})(?![\w'])", lambda m: _CLIPPED[m[1]]),
]
_OF_NUMBERS: list[Notation] = [
    (
        "number",
        ",",
        r"(?<![\d,])[1-9]\d{0,2}(?:,\d\d(?=,))*(?:,\d{3})+(?!\d)",
        lambda match: match[0].replace(",", ""),
    ),
    ("number", ".", r"(?<![\w.])\.(?=\d)", "0."),
    ("digit string", ".", r"\b(\d{3})\.(\d{3})\.(\d{4})\b", r"\1 \2 \3"),
    ("number", ".", r"(?<![\d.])\d{1,3}(?:\.\d+){2,}", lambda m: m[0].replace(".", " point ")),
    ("date", "-", r"\b([12]\d{3})-(0[1-9]|1[0-2])-([0-3]\d)\b", _iso_date),
    ("date", "/", r"\b([12]\d{3})/(0[1-9]|1[0-2])/([0-3]\d)\b", _iso_date),
    ("date", "/", r"\b(\d\d?)/(\d\d?)/(\d{4}|\d\d)\b", _slashed_date),
    ("sign", "-", rf"{_OPENS}(?:-({_MONEY}?)|({_MONEY})-)(?=\d)", r"minus \1\2"),
    (
        "range",
        "-",
        rf"(?<![\w.:/-])({_MONEY}?)({_AMOUNT})(%|[ap]m|st|nd|rd|th|[kms]|)"
        rf"-({_MONEY}?)({_AMOUNT})(?![\d/]|-\d)",
        _range,
    ),
    ("time", ":", r"(?<![\d:.])([01]?\d|2[0-4]):([0-5]\d)(?!:?\d)", _time),
    ("range", ":", r"(?<![\d:])(\d+):([1-9]\d*)(?!:?\d)", r"\1 to \2"),
    ("fraction", "/", r"(?<!\d)\d+(?:/\d+)+", _slash),
    (
        "currency",
        "",
        rf"({_MONEY}[\d.]+)({'|'.join(_SCALES)})\b",
        lambda match: f"{match[1]} {_SCALES[match[2]]}",
    ),
    ("currency", "", rf"(?<=\d)({_MONEY})(?!\d)", lambda m: f" {_CURRENCIES[m[1]]} "),
    ("unit", "-g", r"(?<![\d.])([2-6])-g\b", r"\1g"),
    ("unit", "mm", r"(?<=\d)-?mm\b", " millimeters"),
    ("unit", "/", r"(?<=\d)( ?[a-z]{0,12})/(?=[a-z])", r"\1 per "),
    ("unit", "'", r"\b(\d)'(\d\d?)\b(?:\"|'')?", r"\1 feet \2"),
    ("symbol", "#", r"#(?=\d)", " number "),
    ("symbol", "~", r"~(?=\W?\d)", " approximately "),
]


_NO_NOTATION = r"(?:[a-z]+(?:(?:-|(?<!in)')[a-z]+)*-?|[$€£]?\d+(?:\.\d+)?%?)[,.?;]*"
"""Words and bare amounts, to which none of the rules applies."""


def spell_out(text: str, log: Log) -> str:
    if compiled(_NO_NOTATION).fullmatch(text):
        return text
    rules = _OF_WORDS + _OF_NUMBERS if compiled(r"\d").search(text) else _OF_WORDS
    for rule, needed, pattern, replacement in rules:
        if needed in text:
            before, text = text, compiled(pattern).sub(replacement, text)
            record(log, rule, before, text)
    return text
