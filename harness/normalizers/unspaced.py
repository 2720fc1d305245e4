"""Scripts written without spaces, which are scored by character."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from harness.normalizers.cache import compiled

_RANGES = (
    "\u0e01-\u0e3a\u0e40-\u0e4e"  # Thai, without its currency sign and digits
    "\u0e81-\u0ece\u0edc-\u0edf\u0f40-\u0fbc"  # Lao, Tibetan
    "\u1000-\u103f\u104c-\u108f\u1780-\u17d3"  # Myanmar, Khmer
    "\u1950-\u19c9\u1a20-\u1a7f\ua000-\ua48c"  # Tai Le, New Tai Lue, Tai Tham, Yi
    "\u3041-\u30ff\u31f0-\u31ff\uff66-\uff9f\u3105-\u312f"  # kana, Bopomofo
    "\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # Han
)
_RUN = f"[{_RANGES}]+"
_BOUNDS = list(zip(_RANGES[::3], _RANGES[2::3], strict=True))
_SUBSTANTIAL = 0.2
"""The share of tokens from which a token is called "character"."""


@lru_cache(2**16)
def is_unspaced(token: str) -> bool:
    """Return whether a token belongs to a script that is scored by character."""
    start = token[:1]
    return start >= _RANGES[0] and any(first <= start <= last for first, last in _BOUNDS)


def mostly_unspaced(texts: Iterable[str]) -> bool:
    """Return whether a substantial share of the tokens in these texts will be single characters."""
    words = beyond_ascii = 0
    others = []
    for text in texts:
        words += text.count(" ") + bool(text)
        if not text.isascii():
            beyond_ascii += len(text) - len(text.encode("ascii", "ignore"))
            others.append(text)
    # The pattern takes milliseconds to compile, and English with a stray "…" has no need of it.
    return _is_substantial(beyond_ascii, words) and _is_substantial(
        sum(len(text) - len(compiled(_RUN).sub("", text)) for text in others), words
    )


def _is_substantial(characters: int, words: int) -> bool:
    return characters > _SUBSTANTIAL * (characters + words)


def join_words(words: list[str]) -> str:
    """Join words with spaces, but put none beside those of a script that is written without."""
    text = " ".join(words)
    if text.isascii():
        return text
    if compiled("[가-힣]").search(text) and not compiled("[가-힣]{2}").search(text):
        return compiled(" (?=[가-힣])|(?<=[가-힣]) ").sub("", text)  # Korean, by syllable
    if not any(tight := list(map(is_unspaced, words))):
        return text
    gaps = ["" if left or right else " " for left, right in pairwise([True, *tight])]
    return "".join(map(str.__add__, gaps, words))
