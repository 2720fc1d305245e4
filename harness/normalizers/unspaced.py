"""Scripts written without spaces, which are scored by character."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from harness.normalizers.cache import compiled

_RANGES = (
    ("\u0e01", "\u0e3a"),  # Thai, without its currency sign and digits
    ("\u0e40", "\u0e4e"),
    ("\u0e81", "\u0ece"),  # Lao
    ("\u0edc", "\u0edf"),
    ("\u0f40", "\u0fbc"),  # Tibetan
    ("\u1000", "\u103f"),  # Myanmar
    ("\u104c", "\u108f"),
    ("\u1780", "\u17d3"),  # Khmer
    ("\u1950", "\u19c9"),  # Tai Le, New Tai Lue
    ("\u1a20", "\u1a7f"),  # Tai Tham
    ("\u3005", "\u3007"),  # Han repetition marks and zero
    ("\u3041", "\u30ff"),  # Hiragana, Katakana
    ("\u3105", "\u312f"),  # Bopomofo
    ("\u31f0", "\u31ff"),
    ("\u3400", "\u9fff"),  # Han
    ("\ua000", "\ua48c"),  # Yi
    ("\uf900", "\ufaff"),
    ("\uff66", "\uff9f"),  # half-width Katakana
    ("\U00020000", "\U0003ffff"),
)
_RUN = "[" + "".join(f"{first}-{last}" for first, last in _RANGES) + "]+"
_SUBSTANTIAL = 0.2
"""The share of tokens from which the unit is called "character"."""


def is_unspaced(token: str) -> bool:
    """Whether a token belongs to a script that is scored by character."""
    start = token[:1]
    return start >= _RANGES[0][0] and any(first <= start <= last for first, last in _RANGES)


def mostly_unspaced(texts: Iterable[str]) -> bool:
    """Whether a substantial share of the tokens in these texts will be single characters."""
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


_is_unspaced = lru_cache(maxsize=2**16)(is_unspaced)


def join_words(words: list[str]) -> str:
    """One space between words, and none beside those of a script that is written without."""
    text = " ".join(words)
    if text.isascii() or not any(tight := list(map(_is_unspaced, words))):
        return text
    gaps = ["" if left or right else " " for left, right in pairwise([True, *tight])]
    return "".join(map(str.__add__, gaps, words))
