"""Numbers said or written in groups: years, clock times, room and telephone numbers."""

from collections.abc import Callable
from itertools import groupby

from harness.normalizers.languages.en.calendar import MONTH_NAMES, is_year
from harness.normalizers.languages.en.spoken import BEFORE_OH, SPOKEN
from harness.normalizers.languages.en.tables import NUMBERS
from harness.normalizers.languages.en.units import MEASURES

Join = Callable[[list[str], str, str], list[str]]
"""Takes a run of numbers and the words before and after it."""

LABELS = NUMBERS.word_set("labels")

_CENTURIES = ("19", "20")
_LAST_HOUR = 24
_FEWEST_SINGLE_DIGITS = 3
_SHORTEST_TELEPHONE_NUMBER = 7


def _second_half(run: list[str], at: int) -> tuple[str, int]:
    """Return the "eighty four" or "oh five" at this index, and the index after it."""
    first, second = [*run[at : at + 2], "", ""][:2]
    if len(first) > 1:
        return first, at + 1
    return (first + second, at + 2) if first == "0" and len(second) == 1 else ("", at)


def _is_pair(run: list[str], at: int, before: str, after: str) -> bool:
    """Return whether the number at this index and the two digits after it are one number."""
    first = run[at]
    second, end = _second_half(run, at + 1)
    if not second or not first.isdigit():
        return False
    if second.endswith("s"):  # "the eighteen nineties", but "two twenties"
        return 10 <= int(first) <= 20
    is_last = end == len(run)
    year_follows = second in _CENTURIES and _second_half(run, end)[0] != ""
    if first in _CENTURIES:
        is_day = at == 0 and before in MONTH_NAMES and year_follows and len(run) == 3
        return not is_day and not (is_last and after == "percent")
    if year_follows or (is_last and after in MEASURES):  # "two ten dollar bills"
        return False
    if len(first) == 1 and second[0] == "0":  # single digits join later
        return False
    if before in LABELS:
        return True
    if before in MONTH_NAMES or before == "q":  # after the day or the quarter, a year
        return is_last and 12 < int(first) < 19
    in_a_list = not is_last or (at > 0 and len(run[at - 1]) > 1)  # "ten twelve fourteen"
    return 0 < int(first) <= _LAST_HOUR and not in_a_list


def _pair_up(marked: list[str], before: str, after: str) -> list[str]:
    run = [word.lstrip(SPOKEN) for word in marked]
    result = []
    at = 0
    while at < len(run):
        if _is_pair(run, at, before, after):
            second, end = _second_half(run, at + 1)
            result.append(run[at] + second)
            at = end
        else:
            result.append(marked[at])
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
    return _runs(words, lambda word: word[0] == SPOKEN, _pair_up)


def _regroup(run: list[str], before: str, after: str) -> list[str]:
    if after in MEASURES:  # the last number is a quantity
        return [*_regroup(run[:-1], before, ""), run[-1]]
    if len(run) == 2 and run[0] in _CENTURIES and len(run[1]) == 2 and before not in MONTH_NAMES:
        return ["".join(run)]
    quantities = (
        all(group.endswith("0") for group in run)
        or any(group.endswith("000") for group in run)
        or (any(map(is_year, run)) and (len(run) < 4 or min(map(len, run)) > 1))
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
