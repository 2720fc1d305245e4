"""Cut a long text where no rule looks across, so that a second pass rereads only one stretch."""

from collections.abc import Iterator

from harness.normalizers.cache import compiled

STRETCH = 2000
"""Characters, at least."""

_CUT = " with "
"""A frequent word that is part of no phrase, compound or contraction."""
_LOOKS_FAR = r"£|gbp|pound|c(?<![a-z].)ause|[gk](?<![a-z].)(?![a-z])"
"""Words whose rules look past their neighbours."""
_REACH = 120
"""Characters that hold the five words which such a rule sees, and the fillers among them."""


def stretches(text: str) -> Iterator[str]:
    start = 0
    at = STRETCH
    while (cut := text.find(_CUT, at)) >= 0:
        at = cut + 1
        if not compiled(_LOOKS_FAR).search(text[cut - _REACH : cut + _REACH].lower()):
            yield text[start:cut]
            start, at = cut, cut + STRETCH
    yield text[start:]
