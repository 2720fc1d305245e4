"""The few rules that must see raw text across white space, before fillers and marks are gone.

Each runs only on a text that holds its signal, and finds one space between its chunks.
"""

import re

from harness.normalizers.changes import Step, substitution
from harness.normalizers.english.spoken import CARDINALS
from harness.normalizers.english.written import CLOSING_OR_DOT, OPENING
from harness.normalizers.tables import mapping
from harness.normalizers.tags import drop_tags, opens_tag


def _millimeters(match: re.Match[str]) -> str:
    before = re.split(r"[\s-]", match.string[max(match.start() - 20, 0) : match.start()])[-1]
    return " millimeters" if before[-1:].isdigit() or before.lower() in CARDINALS else match[0]


_STRAIGHT = ("'s", "'d", "'re", "'ve", "'ll", "'m", "n't")
_CLITICS = (*_STRAIGHT, *(clitic.replace("'", "’") for clitic in _STRAIGHT))
_TAG: Step = ("tag", drop_tags)
_RANGE: Step = ("range", substitution(r" (?<=[\d%m] )[-–] (?=[$€£]?\d)", "-"))
_CLITIC: Step = ("contraction", substitution(rf" (?<=\w )({'|'.join(_CLITICS)})(?![\w'’])", r"\1"))

_SIGNALS: dict[str, Step] = {
    "huh": ("filler", substitution(r"[hH](?<=\b[uU].)[,. -]{0,2} (?=(?i:huh)\b)", "h-")),
    "hmm": ("filler", substitution(r" (?<=\b[mM][mM] )(?=(?i:hmm)\b)", "-")),
    "mm": ("unit", substitution(r" [mM][mM]\b(?!-[hH])", _millimeters)),
    **dict.fromkeys("-–", _RANGE),
    **dict.fromkeys(_CLITICS, _CLITIC),
}
_BEFORE_NUMBER: dict[str, Step] = {
    short: ("abbreviation", substitution(rf"{short[:-1]}\.(?<=\b{short}) (?=\d)", f"{word} "))
    for short, word in mapping("english", "before a number").items()
}

WORDS = frozenset({*_SIGNALS, *(short[:-1].lower() for short in _BEFORE_NUMBER)})


def step_for(chunk: str) -> Step | None:
    word = chunk.rstrip(CLOSING_OR_DOT).lower()
    if step := _SIGNALS.get(word) or _BEFORE_NUMBER.get(chunk.lstrip(OPENING)):
        return step
    return _TAG if not word.isalnum() and opens_tag(word) else None
