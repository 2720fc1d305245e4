"""Which words are numbers, whether in digits or spelt out."""

import re
from collections.abc import Callable
from functools import lru_cache

from harness.normalizers import get_normalizer
from harness.normalizers.cache import Cache

DIGIT = re.compile(r"\d")

_HAN_NUMERALS = frozenset("零〇一二三四五六七八九十百千万萬亿億两兩幺")


@lru_cache(64)
def number_test(language: str) -> Callable[[str], bool]:
    """Return the test. A spelt number is what the standard normalizer turns into digits."""
    standard = get_normalizer("standard", language).words

    def is_number(word: str) -> bool:
        return word in _HAN_NUMERALS or bool(DIGIT.search(word + "".join(standard(word))))

    return Cache(is_number).__getitem__
