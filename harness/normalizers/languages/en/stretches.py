"""Cut a long text where no rule looks across, so that one hard place has only its stretch reread."""

from collections.abc import Iterator

from harness.normalizers.cache import compiled

STRETCH = 1500
"""Characters, at least."""

_CUT = r" (?:with|WITH) "
"""A frequent word that is part of no phrase, compound or contraction."""
_LOOKS_FAR = r"(?i)pound|\bcause|(?<![a-z])[gk](?![a-z])"
"""Words whose rules look past their neighbours."""
_REACH = 120
"""Characters that hold the five words which such a rule sees, and the fillers among them."""


def stretches(text: str) -> Iterator[str]:
    start = 0
    at = STRETCH
    while cut := compiled(_CUT).search(text, at):
        at = cut.end()
        if not compiled(_LOOKS_FAR).search(text, max(at - _REACH, 0), at + _REACH):
            yield text[start : cut.start()]
            start, at = cut.start(), at + STRETCH
    yield text[start:]
