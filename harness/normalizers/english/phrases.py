"""Find the phrase around a number or a spelled letter, and rewrite it as a whole."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from harness.normalizers.changes import CACHE_SIZE, Log, compiled, record
from harness.normalizers.english import quantities
from harness.normalizers.english.digit_strings import LABELS, join_digit_strings, join_pairs
from harness.normalizers.english.letters import LETTERS, join_letters
from harness.normalizers.english.quantities import REWRITES, SPOKEN_PRICE, Rewrite
from harness.normalizers.english.spoken import BREAK, HELPER_WORDS, NUMBER_WORDS, SPOKEN, to_digits
from harness.normalizers.tables import word_set

Edit = tuple[int, int, Sequence[str]]
"""Replace the words from one index up to another."""

_SPOKEN_WORDS = NUMBER_WORDS | HELPER_WORDS
_SPELLED = LETTERS | {f"{letter}'s" for letter in LETTERS}
_LEADERS = quantities.LEADERS | LABELS | {"a", "an", "i", "between"}
_MONTHS = frozenset(quantities.MONTH_NAMES)
_NOUN_SIGNS = word_set("numbers", "before the noun point")
_LINKS = (_LEADERS | {"and", "to", "of", "the", "per"}) - _MONTHS - NUMBER_WORDS - {"1st"}
"""Part of a phrase only if more follows. Leaving them out at the end makes phrases recur."""
_OPEN_ENDED = LETTERS | word_set("numbers", "open ended")
_AFTER_A = word_set("numbers", "after a")
_MOST_ROUNDS = 8

VOCABULARY = _SPOKEN_WORDS | _SPELLED | quantities.WORDS | _LINKS | {BREAK}


def _plain(words: list[str]) -> list[str]:
    return [word.lstrip(SPOKEN) for word in words if word != BREAK]


def _step(
    rule: str, step: Callable[[list[str]], list[str]], words: list[str], log: Log
) -> list[str]:
    result = step(words)
    if log is not None:
        record(log, rule, " ".join(_plain(words)), " ".join(_plain(result)))
    return result


def _substitute(rewrite: Rewrite, words: list[str], log: Log) -> list[str]:
    rule, _, pattern, replacement = rewrite
    sub = compiled(pattern).sub
    return _step(rule, lambda old: sub(replacement, f" {' '.join(old)} ").split(), words, log)


def _round(words: list[str], log: Log) -> list[str]:
    if not _SPELLED.isdisjoint(words):
        words = _step("acronym", join_letters, words, log)
    if not _SPOKEN_WORDS.isdisjoint(words):
        words = _step("number", to_digits, words, log)
        if len(words) > 1:
            words = _step("year or time", join_pairs, words, log)
            if not SPOKEN_PRICE[1].isdisjoint(words):
                words = _substitute(SPOKEN_PRICE, words, log)
    words = _plain(words)
    if len(words) > 1 or not quantities.STARTERS.isdisjoint(words):
        present = set(words)
        for rewrite in REWRITES:
            if not present.isdisjoint(rewrite[1]):
                words = _substitute(rewrite, words, log)
                present = set(words)
        if sum(map(str.isdigit, words)) > 1:
            words = _step("digit string", join_digit_strings, words, log)
    return words


def _normal_form(phrase: tuple[str, ...], log: Log = None) -> list[str]:
    """Repeat the rules until nothing changes, so that normalizing twice equals doing so once."""
    words = list(phrase)
    for _ in range(_MOST_ROUNDS):
        before, words = words, _round(words, log)
        if words == before or (len(words) == 1 and words[0][0].isdigit()):
            break
    return words


_cached_form = lru_cache(CACHE_SIZE)(_normal_form)


def rewrite(words: list[str], at: int, done: int, log: Log) -> Edit | None:
    first = words[at]
    start = at
    end = stop = at + 1
    while stop < len(words):
        word = words[stop]
        if word not in VOCABULARY and not word[0].isdigit():
            break
        stop += 1
        if word not in _LINKS or words[stop - 2] in _OPEN_ENDED:
            end = stop
    while start > done and at - start < 2 and words[start - 1] in _LEADERS:
        start -= 1
    if start == at > done:
        before = words[at - 1]
        if first == "point":
            start -= before in _NOUN_SIGNS
        elif before == "the":
            start -= first in _OPEN_ENDED or not _MONTHS.isdisjoint(words[max(at - 2, 0) : end])
            start -= start < at > done + 1 and words[at - 2] in _MONTHS
    if end - start == 1 and first[0].isdigit():
        return None
    phrase = tuple(words[start:end])
    return start, end, _cached_form(phrase) if log is None else _normal_form(phrase, log)


def _article(words: list[str], at: int, done: int, log: Log) -> Edit | None:
    """The word "a" is too frequent to start a phrase every time."""
    follows = at + 1 < len(words) and words[at + 1] in _AFTER_A
    return rewrite(words, at, done, log) if follows else None


RULES = {
    **dict.fromkeys(_SPOKEN_WORDS | quantities.STARTERS | LETTERS - {"i"} | {BREAK}, rewrite),
    "a": _article,
}
