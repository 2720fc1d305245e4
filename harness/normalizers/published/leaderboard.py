"""The English rules of the Open ASR Leaderboard: Whisper's, with additions.

It drops more fillers, keeps speech in brackets and 's after nouns, reads clock times, and unifies
some compounds, names and spelled acronyms. The rest comes from the whisper-normalizer package.
"""

import re
from itertools import groupby
from typing import Any

from harness.normalizers.changes import TextRule, Tokenizer, substitution
from harness.normalizers.published.whisper import as_tokenizer, english_normalizer
from harness.normalizers.tables import Tables
from harness.normalizers.tags import is_tag
from harness.transcripts.errors import HarnessError, import_extra

REVISION = 1

_TABLES = Tables(__file__, "leaderboard")
_NAMES = _TABLES.mapping("names")
_COMPOUNDS = _TABLES.mapping("compounds")
_SMALL = _TABLES.rows("small")
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_VALUES = {word: value for value, word in enumerate(_SMALL)} | _TENS
_COUNT = rf"\d\d?|(?:{'|'.join(_TENS)})(?:[\s-]+(?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SMALL)}"
_OCLOCK = r"\s+o\s*['’]?\s*clock"
_BY_THE_HOUR = (
    rf"(?<![\w.:])(?:(half)|(?:a\s+)?quarter|({_COUNT})\s+minutes?)"
    rf"\s+(past|after|to|before)\s+({_COUNT})(?:{_OCLOCK})?\b"
)
_DIGITAL = r"(?<![\w:./])([01]?\d|2[0-3]):([0-5]\d)(?![\w:]|\.\d)"
_BRACKETS = ("()", "[]", "<>", "（）", "［］", "＜＞")
_BRACKETED = "|".join(rf"\{a}[^\{a}\{b}]{{1,60}}\{b}" for a, b in map(tuple, _BRACKETS))
_INTERJECTION = "ohx"
"""Stands for an "oh" that is no zero while numbers are read."""


def _value(count: str) -> int:
    return sum(int(_VALUES.get(word, word)) for word in re.findall(r"\w+", count))


def _by_the_hour(match: re.Match[str]) -> str:
    minutes = _value(match[2]) if match[2] else 30 if match[1] else 15
    hour = _value(match[4])
    if hour > 23 or minutes > 59:
        return match[0]
    if minutes and match[3] in ("to", "before"):
        hour, minutes = {0: 23, 1: 12}.get(hour, hour - 1), 60 - minutes
    return f"{hour}:{minutes:02}"


def _full_hour(match: re.Match[str]) -> str:
    return f"{_value(match[1])}:00" if _value(match[1]) < 24 else match[0]


def _read_numbers(numbers: Any, text: str) -> str:
    """Read "oh" as zero only before two digits, or between a number and a digit."""
    words = text.split()
    is_digit = [word.isdecimal() or word in numbers.decimals for word in words] + [False, False]
    in_number = False
    for at, word in enumerate(words):
        is_zero = is_digit[at + 1] and (in_number or is_digit[at + 2])
        if word == "oh" and not is_zero and words[at - 1] not in ("double", "triple"):
            words[at] = _INTERJECTION
        goes_on = words[at] in numbers.decimals or word in numbers.multipliers or word == "point"
        in_number = goes_on or word[-1].isdigit()
    read = numbers(" ".join(words)).replace(_INTERJECTION, "oh")
    return re.sub(r"\b1(s?)\b", r"one\1", read)  # also inside 1.5, as Whisper once did


def _join_letters(text: str) -> str:
    words: list[str] = []
    for are_single, group in groupby(text.split(), lambda word: len(word) == 1 and word.isalnum()):
        run = list(group)
        joins = are_single and len(run) > (2 if {"a", "i"} & {*run} else 1)
        words += ["".join(run)] if joins else run
    return " ".join(words)


def _rules() -> list[TextRule]:
    whisper = english_normalizer("leaderboard")
    basic = import_extra("whisper_normalizer.basic", "whisper", "normalizer 'leaderboard'")
    subjects = "|".join(_TABLES.rows("before is"))
    contractions = [
        (rf"\b({subjects})'s\b", r"\1 is") if old == r"'s\b" else (old, new)
        for old, new in whisper.replacers.items()
    ]
    spellings = whisper.standardize_spellings.mapping | _TABLES.mapping("spellings")
    compounds = "|".join(_COMPOUNDS).replace(" ", r"\s+")

    def respell(text: str) -> str:
        words = (spellings.get(word, word) for word in text.split())
        return " ".join(_NAMES.get(word, word) for word in words)

    return [
        ("case", str.lower),
        ("tag", substitution(_BRACKETED, lambda tag: " " if is_tag(tag[0][1:-1]) else tag[0])),
        ("filler", substitution(rf"\b(?:{'|'.join(_TABLES.rows('fillers'))})\b", "")),
        ("contraction", substitution(r"\s+'", "'")),
        ("time", substitution(_BY_THE_HOUR, _by_the_hour)),
        ("time", substitution(rf"(?<![\w.:])({_COUNT}){_OCLOCK}\b", _full_hour)),
        ("time", substitution(_DIGITAL, lambda m: f"{int(m[1])}:{m[2]}".removesuffix(":00"))),
        *(("contraction", substitution(old, new)) for old, new in contractions),
        ("number", substitution(r"(\d),(\d)", r"\1\2")),
        ("punctuation", substitution(r"\.(?![0-9])", " ")),
        ("punctuation", lambda text: basic.remove_symbols_and_diacritics(text, keep=".%$¢€£")),
        (
            "compound",
            substitution(rf"\b(?:{compounds})\b", lambda m: _COMPOUNDS[" ".join(m[0].split())]),
        ),
        ("number", lambda text: _read_numbers(whisper.standardize_numbers, text)),
        ("spelling", respell),
        ("acronym", _join_letters),
        ("symbol", substitution(r"[.$¢€£](?![0-9])|(?<![0-9])%", " ")),
    ]


def load(language: str) -> tuple[str, Tokenizer]:
    """Return the revision and the tokenizer."""
    if language != "en":
        raise HarnessError(
            f"normalizer 'leaderboard' is for English, not {language!r}. "
            "Pass --language en, or use --normalizer standard."
        )
    return as_tokenizer("leaderboard", REVISION, _rules())
