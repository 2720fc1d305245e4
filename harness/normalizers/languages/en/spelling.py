"""One spelling for each word: American, and without accents."""

import unicodedata

from harness.normalizers.cache import translation
from harness.normalizers.changes import Log, record
from harness.normalizers.languages.en.tables import SPELLING, WORD_LISTS

_ISE_SUFFIXES = ("e", "es", "ed", "ing", "er", "ers", "able", "ation", "ations", "ational", "ingly")
_ALWAYS_ISE = tuple(SPELLING.word_set("always ise"))
_PREFIXES = tuple(SPELLING.word_set("prefixes"))
_SHORTEST_AFTER_PREFIX = 6
_SHORTEST_STEM = 3
_KEEP_ACCENTS = WORD_LISTS.word_set("keep accents")
_PLAIN_LETTERS = WORD_LISTS.mapping("plain letters")

_ENDINGS = tuple(f"{vowel}s{suffix}" for vowel in "iy" for suffix in _ISE_SUFFIXES)


def _families() -> dict[str, str]:
    spellings = {}
    for family, endings in SPELLING.mapping("families").items():
        pairs = [ending.split("/") for ending in endings.split()]
        for stem in SPELLING.word_set(family):
            spellings.update({stem + british: stem + us for british, us in pairs})
    return spellings


def _words() -> dict[str, str]:
    spellings = {}
    for row in SPELLING.rows("words"):
        british, us, *suffixes = row.split()
        spellings.update({british + suffix: us + suffix for suffix in ("", "s", *suffixes)})
    return spellings


_SPELLINGS = _families() | _words()
_TAILS = frozenset(word[-_SHORTEST_AFTER_PREFIX:] for word in _SPELLINGS)


def american(word: str) -> str:
    if word[-_SHORTEST_AFTER_PREFIX:] in _TAILS:
        if word in _SPELLINGS:
            return _SPELLINGS[word]
        for prefix in filter(word.startswith, _PREFIXES):
            rest = word.removeprefix(prefix)
            if len(rest) >= _SHORTEST_AFTER_PREFIX and rest in _SPELLINGS:
                return prefix + _SPELLINGS[rest]
    if not (("is" in word or "ys" in word) and word.endswith(_ENDINGS)):
        return word
    ending = next(filter(word.endswith, _ENDINGS))
    stem = word.removesuffix(ending)
    if ending[0] == "y":  # "analyses" is also the plural of "analysis"
        applies = stem.endswith("l") and len(stem) > _SHORTEST_STEM and ending != "yses"
    else:
        applies = len(stem) >= _SHORTEST_STEM and stem[-1] not in "aeouw"
        applies = applies and not f"{stem}ise".endswith(_ALWAYS_ISE)
    return f"{stem}{ending[0]}z{ending[2:]}" if applies else word


def _base_letter(character: str) -> str:
    base = unicodedata.normalize("NFD", character)[0]
    return _PLAIN_LETTERS.get(base, base if base.isascii() and base.isalpha() else character)


_base_letters = translation(_base_letter)


def without_accents(word: str, log: Log) -> str:
    plain = _base_letters(word)
    if word in _KEEP_ACCENTS or not plain.isascii():
        return word
    record(log, "accent", word, plain)
    return plain
