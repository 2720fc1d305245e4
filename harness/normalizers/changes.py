"""Named rules, and the record of what they changed."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from harness.normalizers.cache import compiled


@dataclass(frozen=True)
class Change:
    rule: str
    before: str
    after: str


Log = list[Change] | None
"""Where to record changes, or None when nobody asked."""

Step = tuple[str, Callable[[str], str]]
"""A rule's name and what it does to a piece of text."""

Replacement = str | Callable[[re.Match[str]], str]


def substitution(pattern: str, replacement: Replacement) -> Callable[[str], str]:
    return lambda text: compiled(pattern).sub(replacement, text)


def record(log: Log, rule: str, before: str, after: str) -> None:
    if log is not None and before.split() != after.split():
        log.append(Change(rule, " ".join(before.split()), " ".join(after.split())))


def apply_steps(steps: Iterable[Step], text: str, log: Log) -> str:
    for rule, step in steps:
        before, text = text, step(text)
        if log is not None:
            record(log, rule, before, text)
    return text
