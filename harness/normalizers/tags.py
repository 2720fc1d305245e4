"""Words in brackets that were not said: [laughter], <inaudible>, <en-US>."""

import re

from harness.normalizers.cache import compiled
from harness.normalizers.tables import LANGUAGES, TAGS
from harness.transcripts.alignment import UNHEARD

OPENINGS = "[<({*【（［"
TAG_END = r"([^\[\]<>(){}*【】（）［］]{1,60})[\]>)}*】）］]"
"""What follows one of the `OPENINGS`."""

_UNHEARD = TAGS.word_set("unheard")
_EVENTS = TAGS.word_set("events") | _UNHEARD
_KNOWN = _EVENTS | TAGS.word_set("qualifiers")
_CONTROL = TAGS.word_set("control") | LANGUAGES.word_set("two letters")


def _words(inside: str) -> list[str]:
    return compiled(r"[^\s\d_/|:.,!?+\-–]+").findall(inside.lower())


def is_tag(inside: str) -> bool:
    """Return whether the text between two brackets names a sound or an event, and nothing else."""
    words = _words(inside)
    return _KNOWN.issuperset(words) and not _EVENTS.isdisjoint(words)


def without_tag(match: re.Match[str]) -> str:
    """Return a space for a non-speech tag, `UNHEARD` for <inaudible>, and other text as it is."""
    if match[0][0] == "(" and compiled(r"[\s+]\d{3}").search(match[0]):
        return match[0]  # "(ring 999)"
    if not is_tag(match[1]):
        return match[0]
    return " " if _UNHEARD.isdisjoint(_words(match[1])) else f" {UNHEARD} "


def without_control_token(match: re.Match[str]) -> str:
    """Return a space for a known name or a language code, and other text as it is."""
    name = match[1].lower()
    language, dash, _ = name.replace("_", "-").partition("-")
    is_known = name in _CONTROL or (dash and language in _CONTROL and len(name) < 11)
    return " " if is_known else match[0]
