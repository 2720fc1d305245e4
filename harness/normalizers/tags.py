"""Non-speech tags such as [laughter]. Any other text in brackets is speech."""

import re

from harness.normalizers.cache import compiled
from harness.normalizers.tables import TAGS

_EVENTS = TAGS.word_set("events")
_KNOWN = _EVENTS | TAGS.word_set("qualifiers")
_BRACKETED = r"[\[<({*【（［]([^\[\]<>(){}*【】（）［］]{1,60})[\]>)}*】）］]"


def _drop_if_known(match: re.Match[str]) -> str:
    if match[0].startswith("<|") and match[0].endswith("|>"):  # a decoder's control token
        return " "
    if match[0][0] == "(" and compiled(r"[\s+]\d{3}").search(match[0]):  # "(ring 999)"
        return match[0]
    words = compiled(r"[^\s\d_/|:.,!+\-]+").findall(match[1].lower())
    return " " if _KNOWN.issuperset(words) and not _EVENTS.isdisjoint(words) else match[0]


def drop_tags(text: str) -> str:
    return compiled(_BRACKETED).sub(_drop_if_known, text)


def count_tags(text: str) -> int:
    """Return how many tags `drop_tags` drops."""
    return sum(_drop_if_known(match) == " " for match in compiled(_BRACKETED).finditer(text))


def opens_tag(chunk: str) -> bool:
    """Return whether a lowercase chunk may start a tag of several words."""
    match = compiled(r"[\[<({*【（［](\w{0,20})$").search(chunk)
    return match is not None and (match[1] in _KNOWN or match[0] in "[<(")
