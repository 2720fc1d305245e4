"""Named rules, and the record of what they changed."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from harness.normalizers.cache import compiled


@dataclass(frozen=True)
class TextChange:
    """What one rule did to a piece of text."""

    rule: str
    before: str
    after: str


Log = list[TextChange] | None
"""Where to record changes, or None when nobody asked."""

TextRule = tuple[str, Callable[[str], str]]
"""A rule's name and what it does to a piece of text."""

Tokenizer = Callable[..., list[str]]
"""Takes a text, and optionally a `Log`, and returns the tokens to score."""

Replacement = str | Callable[[re.Match[str]], str]


def substitution(pattern: str, replacement: Replacement) -> Callable[[str], str]:
    return lambda text: compiled(pattern).sub(replacement, text)


def record(log: Log, rule: str, before: str, after: str) -> None:
    if log is not None and before.split() != after.split():
        log.append(TextChange(rule, " ".join(before.split()), " ".join(after.split())))


def apply_rules(rules: Iterable[TextRule], text: str, log: Log) -> str:
    for name, rule in rules:
        before, text = text, rule(text)
        if log is not None:
            record(log, name, before, text)
    return text
