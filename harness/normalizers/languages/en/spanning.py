"""The few rules that must see raw text across white space, before fillers and marks are gone.

Each runs only on a text that holds its signal, and finds one space between its chunks.
"""

import re

from harness.normalizers.cache import compiled
from harness.normalizers.changes import TextRule, substitution
from harness.normalizers.characters import ELIDED, JOIN_ELISION
from harness.normalizers.languages.en.spoken import CARDINALS
from harness.normalizers.languages.en.tables import WORD_LISTS
from harness.normalizers.languages.en.written import CLOSING_OR_DOT, OPENING


def _millimeters(match: re.Match[str]) -> str:
    before = re.split(r"[\s-]", match.string[max(match.start() - 20, 0) : match.start()])[-1]
    return " millimeters" if before[-1:].isdigit() or before.lower() in CARDINALS else match[0]


_RANGE: TextRule = ("range", substitution(r" (?<=[\d%m] )[-–] (?=[$€£]?\d)", "-"))
_SPLIT_CLITIC = r"(?i)['’](?:s|d|re|ve|ll|m|t)?|n['’]t|\w+n['’]"
_CLITIC: TextRule = (
    "contraction",
    substitution(
        r"(?i)(?<=\w)(?: ['’] ?(?:s|d|re|ve|ll|m)| n ?['’] ?t|(?<=n)(?: ['’] ?|['’] )t)(?![\w'’-])",
        lambda match: match[0].replace(" ", ""),
    ),
)
_OKAY = (
    r"K(?:(?<=^K)|(?<=\w\w[.,?!] K))(?:(?=[.,?!]|$)(?![.,] [A-Za-z]\b(?<! I))"
    r"|(?= (?:thanks?|bye|so|that|then|good|great|cool|sure|fine)\b))"
)

_SIGNALS: dict[str, TextRule] = {
    "huh": ("filler", substitution(r"[hH](?<=\b[uU].)[,. -]{0,2} (?=(?i:huh)\b)", "h-")),
    "hmm": ("filler", substitution(r" (?<=\b[mM][mM] )(?=(?i:hmm)\b)", "-")),
    "mm": ("unit", substitution(r" [mM][mM]\b(?!-[hH])", _millimeters)),
    **dict.fromkeys("-–", _RANGE),
    "k": ("informal", substitution(_OKAY, "okay")),
    "g": ("unit", substitution(r" G(?<=\b[2-6] G)(?<![.,]. G)\b(?!\.? [B-HJ-Z]\b)", "G")),
}
_BEFORE_NUMBER: dict[str, TextRule] = {
    short: ("abbreviation", substitution(rf"{short[:-1]}\.(?<=\b{short}) (?=\d)", f"{word} "))
    for short, word in WORD_LISTS.mapping("before a number").items()
}

WORDS = frozenset({*_SIGNALS, *(short[:-1].lower() for short in _BEFORE_NUMBER)})


def rule_for(chunk: str) -> TextRule | None:
    if "'" in chunk or "’" in chunk:
        if compiled(_SPLIT_CLITIC).fullmatch(chunk.rstrip(".,;:?!")):
            return _CLITIC
        if chunk[:-1].lower() in ELIDED.split():
            return JOIN_ELISION
    word = chunk.rstrip(CLOSING_OR_DOT).lower()
    return _SIGNALS.get(word) or _BEFORE_NUMBER.get(chunk.lstrip(OPENING))
