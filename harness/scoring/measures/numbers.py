"""Which words are numbers, whether in digits or spelt out."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from harness.normalizers import get_normalizer, is_unspaced

DIGIT = re.compile(r"\d")

# Alone, these are words that the normalizer may leave as they are.
_ENGLISH_SCALES = frozenset(("hundred", "thousand", "million", "billion", "trillion"))


def number_test(language: str, normalizer: str) -> Callable[[str], bool]:
    """The `standard` normalizer knows each language's number words, so it is asked."""
    standard = get_normalizer("standard", language).words

    @lru_cache(maxsize=2**17)
    def is_number(word: str) -> bool:
        if DIGIT.search(word) or word in _ENGLISH_SCALES:
            return True
        if len(word) == 1 and is_unspaced(word):
            return unicodedata.numeric(word, None) is not None or word in "两兩"
        # What `standard` itself left in words, it found to be no number in that context.
        return normalizer != "standard" and any(map(DIGIT.search, standard(word)))

    return is_number


def is_english(language: str) -> bool:
    return re.split("[-_]", language)[0].lower() in ("en", "eng")
