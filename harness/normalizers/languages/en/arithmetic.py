"""Fractions, signs and other ways to write a number, in a phrase whose numbers are digits."""

import re

from harness.normalizers.languages.en.rewrites import pattern
from harness.normalizers.languages.en.spoken import ZEROS, ordinal, shift
from harness.normalizers.languages.en.tables import NUMBERS

DENOMINATORS = NUMBERS.mapping("denominators")
ROMAN = NUMBERS.mapping("roman")
_SCALES = NUMBERS.mapping("short scales")
_NUMBERED = NUMBERS.word_set("numbered in roman")
_MONARCHS = NUMBERS.word_set("monarchs")
_COUNTED = NUMBERS.word_set("before a count")
DIVIDED = NUMBERS.word_set("after a fraction")

LEADERS = _NUMBERED | _MONARCHS | _COUNTED | {"negative"}


def _fraction(match: re.Match[str]) -> str:
    before, top, name = match.groups("")
    bottom = DENOMINATORS.get(name)
    # "The last three quarters" and "two quarters" count them; "two third parties" has no plural.
    counts = before.strip() in _COUNTED or (top, bottom) == ("2", "4")
    if not bottom or counts or (top == "1") == name.endswith("s") or int(top) >= int(bottom):
        return match[0]
    return f"{before} {top}/{bottom}"


def _with_article(match: re.Match[str]) -> str:
    """Write a fraction in "a third of" and "two and a third", but not in "a third party"."""
    whole, name, after = match.groups("")
    sure = whole or name == "half" or after in DIVIDED
    is_fraction = sure and name in DENOMINATORS and not name.endswith("s")
    return f"{whole} 1/{DENOMINATORS[name]}" if is_fraction else match[0]


def _roman(match: re.Match[str]) -> str:
    if match[1] in _MONARCHS:
        return f" {match[1]} the {ordinal(ROMAN[match[2]])}"
    return f" {match[1]} {ROMAN[match[2]]}" if match[1] in _NUMBERED else match[0]


RULES = [
    pattern("number", ROMAN, rf" ([a-z]+) ({'|'.join(ROMAN)})(?= )", _roman),
    pattern(
        "number",
        _SCALES,
        rf" (?!(?:4|8|401|(?<=\d )\d) k )(\d+(?:\.\d+)?) ({'|'.join(_SCALES)})(?= (?!\d))",
        lambda match: " " + shift(match[1], ZEROS[_SCALES[match[2]]]),
    ),
    pattern("number", "2000", r"(?<!between) 2000 and ([12]\d)(?= $)", r" 20\1"),
    pattern("symbol", "b c d p", r" ([bcdp]) 2 ([bcgp])(?= )", r" \1 to \2"),
    pattern("symbol", "dot", r"(?<=\d) dot(?= \d)", " point"),
    # "At one point two buses came" holds no decimal.
    pattern("number", "point", r"(?<!point) (?!1 )(\d+) point (\d+)(?= (?!point ))", r" \1.\2"),
    pattern(
        "number",
        "hundreds thousands",
        r" (19|18|17|16|15) hundreds| 2 thousands",
        lambda m: f" {m[1] or 20}00s",
    ),
    pattern("number", "tens", r" 20 tens(?= )", " 2010s"),
    pattern("sign", "negative", r" negative(?= \W? ?\d)", " minus"),
    pattern("symbol", "x", r"(?<=\d) x(?= (\d)?)", lambda m: " by" if m[1] else " times"),
    pattern("fraction", DENOMINATORS, r"( [a-z1]+)? ([1-9]\d?) (\w*[a-z])(?= )", _fraction),
    pattern("fraction", DENOMINATORS, r"((?<=\d) and)? a (\w+)(?= (\w*))", _with_article),
    pattern("fraction", "half", r"(?<!1st|2nd|the) half(?: an?(?= )|(?= of ))", " 1/2"),
    pattern(
        "fraction",
        "1/4 3/4",
        r" ([13])/4 of 100(0{4}|0{7})(?= )",
        lambda m: f" {25 * int(m[1])}{m[2]}",
    ),
    pattern("fraction", "and", r"(?<=\d) and(?= \d/\d)", ""),
    pattern(
        "fraction",
        "1/2",
        r" (?:(\d+) 1/2|1/2(?: of a)?(?= percent))(?= )",
        lambda m: f" {m[1] or 0}.5",
    ),
]
