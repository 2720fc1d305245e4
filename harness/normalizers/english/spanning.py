"""The few rules that must see raw text across white space, before fillers and marks are gone."""

import re

from harness.normalizers.changes import Step, substitution
from harness.normalizers.english.spoken import CARDINALS
from harness.normalizers.tags import drop_tags

SIGNALS = frozenset({"-", "–", "huh", "hmm", "mm"})
"""Only a text with one of these chunks, or with an open bracket, goes through the steps."""


def _millimeters(match: re.Match[str]) -> str:
    number = match[1]
    return f"{number} millimeters" if number.isdigit() or number.lower() in CARDINALS else match[0]


STEPS: list[Step] = [
    ("tag", drop_tags),
    ("filler", substitution(r"(?i)\b(uh|mm) (huh|hmm)\b", r"\1-\2")),
    ("unit", substitution(r"(?i)\b(\w+)\s+mm\b(?!-h)", _millimeters)),
    ("range", substitution(r"(?<=[\d%]) [-–] (?=[$€£]?\d)", "-")),
]
