"""The plain rules of a NIST GLM file, such as `OK => OKAY / [ ] __ [ ]`."""

import re

from harness.normalizers.cache import compiled

_SIDE = r"(\[[^\[\]{}]*\]|[^\[\]{}/]*)"
_PLAIN_RULE = rf"{_SIDE}\s*=>\s*{_SIDE}\s*(?:/\s*(?:\[ \])?\s*_+\s*(?:\[ \])?)?"
_LONGEST_RULE = 500


def is_glm(lines: list[str]) -> bool:
    return any("=>" in line for line in lines if not line.lstrip().startswith("#"))


def read_glm(lines: list[str]) -> tuple[list[tuple[str, str]], list[int]]:
    """Return each plain rule as its result and its source, and the line numbers of the others."""
    rules, others = [], []
    for number, line in enumerate(lines, 1):
        rule = re.sub(r"\s+", " ", line.partition(";;")[0]).strip()
        if not rule or rule[0] in "*#":  # a header
            continue
        if len(rule) <= _LONGEST_RULE and (plain := compiled(_PLAIN_RULE).fullmatch(rule)):
            rules += _as_words(plain[2].strip("[ ]"), plain[1].strip("[ ]"))
        else:
            others.append(number)
    return rules, others


def _as_words(result: str, source: str) -> list[tuple[str, str]]:
    """Make one word of a class such as %BCACK, and none of %HESITATION, which is optional."""
    if not result.startswith("%"):
        return [(result, source)]
    word = "" if result.upper() == "%HESITATION" else result[1:]
    return [(word, source), (word, result)]
