"""Numbers said or written in groups: years, clock times, room and telephone numbers."""

from collections.abc import Callable
from itertools import groupby

from harness.normalizers.english.calendar import MONTH_NAMES, is_year
from harness.normalizers.english.spoken import BEFORE_OH, SPOKEN
from harness.normalizers.english.units import MEASURES
from harness.normalizers.tables import word_set

Join = Callable[[list[str], str, str], list[str]]
"""Takes a run of numbers and the words before and after it."""

LABELS = word_set("numbers", "labels")

_CENTURIES = ("19", "20")
_LAST_HOUR = 24
_FEWEST_SINGLE_DIGITS = 3
_SHORTEST_TELEPHONE_NUMBER = 7


def _second_half(run: list[str], at: int) -> tuple[str, int]:
    """The "eighty four" or "oh five" at this index, and the index after it."""
    first, second = [*run[at : at + 2], "", ""][:2]
    if len(first) > 1:
        return first, at + 1
    return (first + second, at + 2) if first == "0" and len(second) == 1 else ("", at)


def _pair_up(run: list[str], before: str, after: str) -> list[str]:
    result = []
    at = 0
    while at < len(run):
        first = run[at]
        second, end = _second_half(run, at + 1)
        leads = at == 0
        year_follows = second in _CENTURIES and _second_half(run, end)[0] != ""
        if first in _CENTURIES:
            is_day = leads and before in MONTH_NAMES and year_follows and len(run) == 3
            pairs = not is_day and not (end == len(run) and after == "percent")
        else:
            pairs = (
                first.isdigit()
                and (0 < int(first) <= _LAST_HOUR or before in LABELS)
                and not year_follows
                and (
                    before in LABELS
                    or (
                        end == len(run)
                        and (leads or len(run[at - 1]) == 1 or before in MONTH_NAMES)
                    )
                )
                and not (leads and before in ("q", *MONTH_NAMES) and int(first) < 13)
                and not (end == len(run) and after in MEASURES)  # "two ten dollar bills"
                and not (len(first) == 1 and second[:1] == "0")  # single digits join later
            )
        if second and pairs:
            result.append(first + second)
            at = end
        else:
            result.append(SPOKEN + first)
            at += 1
    return result


def _runs(words: list[str], belongs: Callable[[str], bool], join: Join) -> list[str]:
    """Replace each run of two or more words that belong."""
    result: list[str] = []
    end = 0
    for inside, group in groupby(words, belongs):
        run = list(group)
        end += len(run)
        if inside and len(run) > 1:
            before = next((word for word in result[:-3:-1] if word != "is"), "")  # "the code is"
            run = join(run, before, words[end] if end < len(words) else "")
        result += run
    return result


def join_pairs(words: list[str]) -> list[str]:
    """Join "nineteen eighty four" and "four fifteen", but not the written "4, 15"."""
    return _runs(
        words,
        lambda word: word[0] == SPOKEN,
        lambda run, before, after: _pair_up([word[1:] for word in run], before, after),
    )


def _regroup(run: list[str], before: str, after: str) -> list[str]:
    if after in MEASURES:  # the last number is a quantity
        return [*_regroup(run[:-1], before, ""), run[-1]]
    quantities = (
        all(group.endswith("0") for group in run)
        or any(group.endswith("000") for group in run)
        or (any(map(is_year, run)) and min(map(len, run[1:] or run)) > 1)
        or (len(run) < 4 and any(map(is_year, run)))
    )
    if (
        (sum(map(len, run)) >= _SHORTEST_TELEPHONE_NUMBER and not quantities)
        or (before in LABELS and len(set(map(len, run))) == 1)
        or (before in BEFORE_OH and run[0] == "0" and len("".join(run)) == 2)
        or any(len(group) > 2 and group[0] == "0" for group in run)
    ):
        return ["".join(run)]
    return _runs(
        run,
        lambda group: len(group) == 1,
        lambda digits, *_: ["".join(digits)] if len(digits) >= _FEWEST_SINGLE_DIGITS else digits,
    )


def join_digit_strings(words: list[str]) -> list[str]:
    return _runs(words, str.isdigit, _regroup)
