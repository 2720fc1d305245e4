"""The order of the rules within a phrase of numbers, their units and spelled letters."""

from collections.abc import Callable
from functools import partial

from harness.normalizers.changes import Log, record
from harness.normalizers.languages.en import arithmetic, calendar, units
from harness.normalizers.languages.en.digit_strings import join_digit_strings, join_pairs
from harness.normalizers.languages.en.letters import SPELLED, join_letters
from harness.normalizers.languages.en.rewrites import Rewrite, substitute
from harness.normalizers.languages.en.spoken import (
    BREAK,
    HELPER_WORDS,
    NUMBER_WORDS,
    SPOKEN,
    to_digits,
)

Action = Callable[[list[str]], list[str]]

PhraseStep = tuple[str, frozenset[str], Action]
"""A rule's name, words of which it needs one, and what it does to a phrase."""


def _as_step(rewrite: Rewrite) -> PhraseStep:
    rule, needed, pattern, replacement = rewrite
    return rule, needed, partial(substitute, pattern, replacement)


def _by_needed_word(steps: list[PhraseStep]) -> dict[str, list[int]]:
    indexes: dict[str, list[int]] = {}
    for index, (_, needed, _) in enumerate(steps):
        for word in needed:
            indexes.setdefault(word, []).append(index)
    return indexes


SPOKEN_WORDS = NUMBER_WORDS | HELPER_WORDS | {BREAK}

_, _PRICE_WORDS, _spoken_price = _as_step(units.SPOKEN_PRICE)
_ON_DIGITS: list[PhraseStep] = [
    *map(_as_step, arithmetic.REWRITES),
    ("unit", units.FIRST_WORDS, units.name_units),
    *map(_as_step, units.REWRITES + calendar.REWRITES),
]
STEPS_FOR = _by_needed_word(_ON_DIGITS)
_MOST_ROUNDS = 8


def _unmarked(words: list[str]) -> list[str]:
    return [word.lstrip(SPOKEN) for word in words if word != BREAK]


def _apply(rule: str, action: Action, words: list[str], log: Log) -> list[str]:
    result = action(words)
    if log is not None:
        record(log, rule, " ".join(_unmarked(words)), " ".join(_unmarked(result)))
    return result


def _round(words: list[str], log: Log) -> list[str]:
    if not SPELLED.isdisjoint(words):
        words = _apply("acronym", join_letters, words, log)
    if not SPOKEN_WORDS.isdisjoint(words):
        words = _apply("number", to_digits, words, log)
        text = "".join(words)
        if text.count(SPOKEN) > 1:
            words = _apply("year or time", join_pairs, words, log)
        if SPOKEN in text and not _PRICE_WORDS.isdisjoint(words):
            words = _apply("currency", _spoken_price, words, log)
        if SPOKEN in text or BREAK in text:
            words = _unmarked(words)
    wanted: list[int] = []
    for word in words:
        if word in STEPS_FOR:
            wanted += STEPS_FOR[word]
    for index in sorted(set(wanted)) if len(wanted) > 1 else wanted:
        rule, _, action = _ON_DIGITS[index]
        words = _apply(rule, action, words, log)
    before = ""
    for word in words:
        if word.isdigit() and before.isdigit():
            return _apply("digit string", join_digit_strings, words, log)
        before = word
    return words


def normal_form(phrase: tuple[str, ...], log: Log = None) -> list[str]:
    """Repeat the rules until nothing changes, so that normalizing twice equals doing so once."""
    words = list(phrase)
    for _ in range(_MOST_ROUNDS):
        before, words = words, _round(words, log)
        if words == before or (len(words) == 1 and words[0].isdigit()):
            break
    return words
