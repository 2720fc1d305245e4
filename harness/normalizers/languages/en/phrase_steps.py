"""The order of the rules within a phrase of numbers, their units and spelled letters."""

from harness.normalizers.changes import Log, record
from harness.normalizers.languages.en import arithmetic, calendar, units
from harness.normalizers.languages.en.digit_strings import join_digit_strings, join_pairs
from harness.normalizers.languages.en.letters import SPELLED, join_letters
from harness.normalizers.languages.en.rewrites import Action, PhraseRule
from harness.normalizers.languages.en.spoken import BREAK, SPOKEN, SPOKEN_WORDS, to_digits

_MOST_ROUNDS = 8
_ON_DIGITS = [
    *arithmetic.RULES,
    PhraseRule("unit", units.FIRST_WORDS, units.name_units),
    *units.RULES,
    *calendar.RULES,
]
RULES_FOR: dict[str, set[int]] = {}
"""The indexes of the rules that a word calls for."""
for _index, _rule in enumerate(_ON_DIGITS):
    for _word in _rule.needs:
        RULES_FOR.setdefault(_word, set()).add(_index)


def _unmarked(words: list[str]) -> list[str]:
    return [word.lstrip(SPOKEN) for word in words if word != BREAK]


def _apply(name: str, rule: Action, old: list[str], log: Log) -> list[str]:
    new = rule(old)
    if log is not None:
        record(log, name, " ".join(_unmarked(old)), " ".join(_unmarked(new)))
    return new


def _round(words: list[str], log: Log) -> list[str]:
    if not SPELLED.isdisjoint(words):
        words = _apply("acronym", join_letters, words, log)
    if not SPOKEN_WORDS.isdisjoint(words):
        words = _apply("number", to_digits, words, log)
        if (spoken := "".join(words).count(SPOKEN)) > 1:
            words = _apply("year or time", join_pairs, words, log)
        if spoken and not units.SPOKEN_PRICE.needs.isdisjoint(words):
            words = _apply("currency", units.SPOKEN_PRICE.apply, words, log)
        if spoken or BREAK in words:
            words = _unmarked(words)
    wanted: set[int] = set()
    wanted.update(*filter(None, map(RULES_FOR.get, words)))
    for index in sorted(wanted):
        words = _apply(_ON_DIGITS[index].name, _ON_DIGITS[index].apply, words, log)
    if len(words) > 1 and sum(map(str.isdigit, words)) > 1:
        words = _apply("digit string", join_digit_strings, words, log)
    return words


def normal_form(phrase: tuple[str, ...], log: Log = None) -> list[str]:
    """Repeat the rules until nothing changes, so that normalizing twice equals doing so once."""
    words = list(phrase)
    for _ in range(_MOST_ROUNDS):
        before, words = words, _round(words, log)
        if words == before or units.is_final(words):
            break
    return words
