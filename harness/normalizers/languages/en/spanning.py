"""The few rules that must see raw text across white space, before fillers and marks are gone.

Each runs only on a text that holds its signal, and finds one space between its chunks.
"""

import re

from harness.normalizers.changes import TextRule, substitution
from harness.normalizers.languages.en.spoken import CARDINALS
from harness.normalizers.languages.en.tables import WORD_LISTS
from harness.normalizers.languages.en.written import CLOSING_OR_DOT, OPENING
from harness.normalizers.tags import drop_tags, opens_tag


def _millimeters(match: re.Match[str]) -> str:
    before = re.split(r"[\s-]", match.string[max(match.start() - 20, 0) : match.start()])[-1]
    return " millimeters" if before[-1:].isdigit() or before.lower() in CARDINALS else match[0]


_STRAIGHT = ("'s", "'d", "'re", "'ve", "'ll", "'m", "n't")
_CLITICS = (*_STRAIGHT, *(clitic.replace("'", "’") for clitic in _STRAIGHT))
_TAG: TextRule = ("tag", drop_tags)
_RANGE: TextRule = ("range", substitution(r" (?<=[\d%m] )[-–] (?=[$€£]?\d)", "-"))
_CLITIC: TextRule = (
    "contraction",
    substitution(rf" (?<=\w )({'|'.join(_CLITICS)})(?![\w'’])", r"\1"),
)

_SIGNALS: dict[str, TextRule] = {
    "huh": ("filler", substitution(r"[hH](?<=\b[uU].)[,. -]{0,2} (?=(?i:huh)\b)", "h-")),
    "hmm": ("filler", substitution(r" (?<=\b[mM][mM] )(?=(?i:hmm)\b)", "-")),
    "mm": ("unit", substitution(r" [mM][mM]\b(?!-[hH])", _millimeters)),
    **dict.fromkeys("-–", _RANGE),
    **dict.fromkeys(_CLITICS, _CLITIC),
}
_BEFORE_NUMBER: dict[str, TextRule] = {
    short: ("abbreviation", substitution(rf"{short[:-1]}\.(?<=\b{short}) (?=\d)", f"{word} "))
    for short, word in WORD_LISTS.mapping("before a number").items()
}

WORDS = frozenset({*_SIGNALS, *(short[:-1].lower() for short in _BEFORE_NUMBER)})


def rule_for(chunk: str) -> TextRule | None:
    word = chunk.rstrip(CLOSING_OR_DOT).lower()
    if rule := _SIGNALS.get(word) or _BEFORE_NUMBER.get(chunk.lstrip(OPENING)):
        return rule
    return _TAG if not word.isalnum() and opens_tag(word) else None
