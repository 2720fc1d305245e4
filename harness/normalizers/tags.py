"""Non-speech tags such as [laughter]. Any other text in brackets is speech."""

import re

from harness.normalizers.changes import compiled
from harness.normalizers.tables import word_set

OPENERS = frozenset("[<({*【（［")

_EVENTS = word_set("tags", "events")
_KNOWN = _EVENTS | word_set("tags", "qualifiers")
_BRACKETED = r"[\[<({*【（［]([^\[\]<>(){}*【】（）［］]{1,60})[\]>)}*】）］]"


def _drop_if_known(match: re.Match[str]) -> str:
    words = compiled(r"[^\s\d_/|:.,!+\-]+").findall(match[1].lower())
    return " " if _KNOWN.issuperset(words) and not _EVENTS.isdisjoint(words) else match[0]


def drop_tags(text: str) -> str:
    return text if OPENERS.isdisjoint(text) else compiled(_BRACKETED).sub(_drop_if_known, text)
