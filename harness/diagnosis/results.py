"""What all results share: their bounds, and their form as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from harness.normalizers import join_words

LISTED = 10
"""The length of a ranked list."""

EXAMPLES = 5
"""The utterances that are named for one finding."""

EXCERPT = 200
"""The characters of one quoted text."""

INTERNAL = {"internal": True}
"""Marks a field that is for the program and stays out of JSON, where ids name the utterances."""


@dataclass(frozen=True)
class JsonRecord:
    def to_dict(self) -> dict[str, Any]:
        public = (each.name for each in fields(self) if each.metadata != INTERNAL)
        return {name: _plain(getattr(self, name)) for name in public}


def _plain(value: object) -> object:
    if isinstance(value, JsonRecord):
        return value.to_dict()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def excerpt(text: str) -> str:
    return text if len(text) <= EXCERPT else text[: EXCERPT - 3] + "..."


def quote(words: Sequence[str]) -> str:
    return excerpt(join_words(list(words[: EXCERPT + 1])))
