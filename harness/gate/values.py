"""The single values of a policy. Each function returns one, or says what was expected."""

import re
from collections.abc import Mapping
from fractions import Fraction
from pathlib import PurePath
from typing import TypeVar

from harness.gate.policy import Amount, Cap
from harness.transcripts.errors import HarnessError

T = TypeVar("T")

_QUANTITY = re.compile(r"\s*(\d{1,9}(?:\.\d{1,9})?)\s*(%|%\s*relative|points?|pt|pp)\s*")


def as_cap(value: object) -> Cap | None:
    if value is False:
        return None
    if type(value) is int and value >= 0:
        return Cap(utterances=value)
    if isinstance(value, str):
        return Cap(share=as_rate(value))
    raise HarnessError(f'expected a count of utterances or a share such as "0.5%", not {value!r}.')


def as_significance(value: object) -> float:
    if not isinstance(value, float) or not 0.0001 <= value <= 0.25:
        raise HarnessError(f"expected a level from 0.0001 to 0.25, such as 0.05, not {value!r}.")
    return value


def as_amount(value: object) -> Amount:
    relative = absolute = Fraction(0)
    for each in value if isinstance(value, list) and value else [value]:
        found = _QUANTITY.fullmatch(each) if isinstance(each, str) else None
        if found and "%" in found[2]:
            relative = max(relative, Fraction(found[1]) / 100)
        elif found:
            absolute = max(absolute, Fraction(found[1]) / 100)
        elif each != 0 or each is False:
            raise HarnessError(f'{each!r} has no unit. Write "5% relative" or "0.5 points".')
    return Amount(relative, absolute)


def as_rate(value: object) -> Fraction:
    if isinstance(value, str) and (found := _QUANTITY.fullmatch(value)) and found[2] == "%":
        return Fraction(found[1]) / 100
    # 15 surely means 15%, and as 1500% it would pass everything.
    if isinstance(value, str) or not 0 <= (rate := as_number(value)) <= 1:
        raise HarnessError(f'expected a rate such as "15%" or 0.15, not {value!r}.')
    return rate


def as_number(value: object) -> Fraction:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e18:
        raise HarnessError(f"expected a number, not {value!r}.")
    return Fraction(str(value))


def as_seconds(value: object) -> float:
    if (seconds := as_number(value)) < 0:
        raise HarnessError(f"expected seconds from 0 up, not {value!r}.")
    return float(seconds)


def as_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise HarnessError(f"expected true or false, not {value!r}.")
    return value


def as_name(value: object) -> str:
    if not isinstance(value, str | PurePath) or not value:
        raise HarnessError(f"expected a name in quotes, not {value!r}.")
    return str(value)


def as_names(value: object) -> tuple[str, ...]:
    return tuple(map(as_name, value if isinstance(value, list | tuple) else [value]))


def as_choice(value: object, options: Mapping[str, T]) -> T:
    if not isinstance(value, str) or value not in options:
        raise HarnessError(f"expected one of {', '.join(map(repr, options))}, not {value!r}.")
    return options[value]
