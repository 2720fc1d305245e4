"""Which words are numbers, whether in digits or spelt out."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from harness.normalizers import get_normalizer
from harness.normalizers.tables import Tables

DIGIT = re.compile(r"\d")

_HAN_NUMERALS = frozenset("零〇一二三四五六七八九十百千万萬亿億两兩幺")
_PARTS = Tables(__file__, "number_words").sections


def number_test(language: str) -> Callable[[str], bool]:
    spelt = _spelt_test(language)

    @lru_cache(maxsize=2**17)
    def is_number(word: str) -> bool:
        return bool(DIGIT.search(word) or word in _HAN_NUMERALS or spelt(word))

    return is_number


def _spelt_test(language: str) -> Callable[[str], object]:
    if language == "en":
        # The standard normalizer knows the English ones: they are what it turns into digits.
        standard = get_normalizer("standard", language).words
        return lambda word: DIGIT.search("".join(standard(word)))
    if language not in _PARTS:
        return lambda word: False
    part = f"(?:{'|'.join(_PARTS[language].split())})"
    number = re.compile(f"{part}(?:(?:und|en|et)?{part}){{0,9}}")
    return lambda word: number.fullmatch(_plain(word))


def _plain(word: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word.casefold())))
