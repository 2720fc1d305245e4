"""Telling whether an output is written in another script than its reference."""

import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import groupby

_HAN = "CJK"
# Japanese mixes these freely, and Unicode's names have several words for them.
_LIKE_HAN = ("HIRAGANA", "KATAKANA", "IDEOGRAPHIC")


def is_other_script(said: list[str], heard: list[str]) -> bool:
    """Tell whether most of the output is in a script that the reference has little or none of."""
    if "".join(said + heard).isascii():
        return False
    expected, written = _scripts(said), _scripts(heard)
    foreign = sum(n for script, n in written.items() if 4 * expected[script] < expected.total())
    return 2 * foreign > written.total()


def _scripts(words: list[str]) -> Counter[str]:
    """Count the words of each script. A Chinese or Japanese character counts as a word."""
    scripts: Counter[str] = Counter()
    for script, letters in groupby(map(_script, " ".join(words))):
        if script:
            scripts[script] += len(list(letters)) if script == _HAN else 1
    return scripts


@lru_cache(maxsize=2**14)
def _script(character: str) -> str:
    """Return a letter's script, such as LATIN, or "" for what is in no script."""
    if unicodedata.category(character) not in ("Lu", "Ll", "Lt", "Lo", "Mn", "Mc"):
        return ""
    script = unicodedata.name(unicodedata.normalize("NFKC", character)[0], "").partition(" ")[0]
    if script in ("COMBINING", "VARIATION"):
        return ""
    return _HAN if script.startswith(_LIKE_HAN) else script
