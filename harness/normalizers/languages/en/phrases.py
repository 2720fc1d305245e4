"""Find the phrase around a number or a spelled letter, and replace it with its normal form."""

from collections.abc import Callable, Sequence

from harness.normalizers.cache import Cache
from harness.normalizers.changes import Log, record
from harness.normalizers.languages.en import arithmetic, calendar, spoken, units, weights
from harness.normalizers.languages.en.digit_strings import LABELS
from harness.normalizers.languages.en.letters import LETTERS, SPELLED
from harness.normalizers.languages.en.lexicon import COMPOUNDS, PREFIXES
from harness.normalizers.languages.en.phrase_steps import RULES_FOR, normal_form
from harness.normalizers.languages.en.tables import NUMBERS

Splice = tuple[int, int, Sequence[str]]
"""Replace the words from one index up to another."""

ContextRule = Callable[[list[str], int, int, Log], Splice | None]
"""Takes the words, its token's index and the first index that no earlier edit has used."""

Neighbours = tuple[int, set[str]]
"""A token's rule runs only if the word after it (1) or before it (-1) is one of these."""

END = ";"
"""Follows the last word, and so is also at index -1: rules look both ways without counting."""

_MONTHS = frozenset(calendar.MONTH_NAMES)
_LEADERS = frozenset({*arithmetic.LEADERS, *LABELS, *_MONTHS, *units.CODES, "between"})
"""Words before a number that bear on it."""
_LEADERS_OF_WORDS = _LEADERS | {"a", "an", "i"}
_MAY_LEAD = _LEADERS_OF_WORDS | spoken.NOUN_POINT | spoken.BEFORE_OH | {"is", "the"}
_LINKS = (_LEADERS_OF_WORDS | {"and", "to", "of", "the", "per", "is"}).difference(
    _MONTHS, spoken.NUMBER_WORDS, units.CODES, ["1st"]
)
"""Part of a phrase only if more follows. Leaving them out at the end makes phrases recur."""
_OPEN_ENDED = LETTERS | NUMBERS.word_set("open ended")
_RULED = PREFIXES | {pair.partition(" ")[2] for pair in COMPOUNDS}

VOCABULARY = frozenset().union(
    spoken.SPOKEN_WORDS, SPELLED, _LINKS, RULES_FOR, units.WORDS, units.MEASURES, arithmetic.DIVIDED
)


class Unsettled(list[str]):
    """A replacement that can change how its neighbours are read: the text needs another pass."""


def _replacement(phrase: tuple[str, ...], log: Log = None) -> list[str]:
    words = normal_form(phrase, log)
    # Spelled letters can make a word that has a rule of its own: "the c e o's been".
    if not SPELLED.isdisjoint(phrase) and any(
        (word in _RULED and word not in phrase) or word.endswith("'s") for word in words
    ):
        return Unsettled(words)
    return words


_replacements = Cache(_replacement)


def _words_leading(words: list[str], at: int, end: int) -> int:
    """Return how many words before a phrase's first token belong to the phrase."""
    first, before, earlier = words[at], words[at - 1], words[at - 2]
    if before in _LEADERS or (
        before in _LEADERS_OF_WORDS and not (first[-1].isdigit() or first in units.SIGNS)
    ):
        return 1 + (earlier in _LEADERS_OF_WORDS)
    if before == "is":  # "the code is"
        return 2 * (earlier in LABELS)
    if first == "point":
        return before in spoken.NOUN_POINT
    if before == "the":
        if earlier in _MONTHS:
            return 2
        if first == "half" or not _MONTHS.isdisjoint(words[at:end]):
            return 1 + (earlier == "the")  # a stutter
        return 0
    return first in ("oh", "zero", "0") and before in spoken.BEFORE_OH


def rewrite(words: list[str], at: int, done: int, log: Log) -> Splice | None:
    start = at
    end = index = at + 1
    while (word := words[index]) in VOCABULARY or word[0].isdigit():
        index += 1
        if word not in _LINKS or words[index - 2] in _OPEN_ENDED:
            end = index
    if (
        words[end - 1] in LETTERS
        and end - 1 > at
        and " ".join(words[end - 1 : end + 1]) in COMPOUNDS
    ):
        end -= 1  # "two t shirts"
    if words[at - 1] in _MAY_LEAD and (leading := _words_leading(words, at, end)):
        start = max(at - leading, done)
    stop = end - (words[end - 1] == spoken.BREAK)
    phrase = tuple(words[start:stop])
    if not weights.AMBIGUOUS.isdisjoint(phrase):
        phrase = weights.pick_readings(words, start, stop)
        record(log, "unit", " ".join(words[start:stop]), " ".join(phrase))
    elif end - start == 1 and words[at][0].isdigit():
        return None
    return start, end, _replacements[phrase] if log is None else _replacement(phrase, log)


_STARTS = {*spoken.SPOKEN_WORDS, *units.SIGNS, *arithmetic.ROMAN, *LETTERS - {"i"}}
RULES: dict[str, ContextRule] = dict.fromkeys(_STARTS, rewrite)
NEIGHBOURS: dict[str, Neighbours] = {"a": (1, {*NUMBERS.word_set("after a")})}
