"""British spelling as American: one open rule for -ise, and families of stems for the rest."""

from harness.normalizers.tables import mapping, rows, word_set

_ISE_SUFFIXES = ("e", "es", "ed", "ing", "er", "ers", "able", "ation", "ations", "ational", "ingly")
_ALWAYS_ISE = tuple(word_set("spelling", "always ise"))
_PREFIXES = tuple(word_set("spelling", "prefixes"))
_SHORTEST_AFTER_PREFIX = 6
_SHORTEST_STEM = 3

_ENDINGS = tuple(f"{vowel}s{suffix}" for vowel in "iy" for suffix in _ISE_SUFFIXES)


def _families() -> dict[str, str]:
    spellings = {}
    for family, endings in mapping("spelling", "families").items():
        pairs = [ending.split("/") for ending in endings.split()]
        for stem in word_set("spelling", family):
            spellings.update({stem + british: stem + us for british, us in pairs})
    return spellings


def _words() -> dict[str, str]:
    spellings = {}
    for row in rows("spelling", "words"):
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
