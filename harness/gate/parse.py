"""A policy from TOML. Whatever is not understood is refused, since it was meant to guard."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from fractions import Fraction
from pathlib import PurePath
from typing import Any, TypeVar

from harness.diagnosis import FAILURE_MODES
from harness.gate.policy import Amount, Cap, MeasureRule, Policy, Role, Rules, Verdict
from harness.measures import MEASURES
from harness.transcripts.errors import HarnessError, unknown

T = TypeVar("T")

PYPROJECT = "pyproject.toml"
_TOOL = "asr-harness"
_QUANTITY = re.compile(r"\s*(\d{1,9}(?:\.\d{1,9})?)\s*(%|%\s*relative|points?|pt|pp)\s*")
_ACTIONS = {"pass": Verdict.PASS, "inconclusive": Verdict.INCONCLUSIVE, "fail": Verdict.REGRESSED}


class _BadKeyError(Exception):
    def __init__(self, keys: list[str], problem: str) -> None:
        self.keys, self.problem = keys, problem


def parse_policy(text: str, path: str) -> Policy | None:
    """Return the policy in a file's text, or `None` for a pyproject.toml without our table."""
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise HarnessError(f"{path} is not valid TOML: {error}. Correct it.") from error
    name = PurePath(path).name
    if name == PYPROJECT or list(table) == ["tool"]:
        ours = [header for header in _headers(table) if _resembles_ours(header)]
        if misspelt := [header for header in ours if header != ("tool", _TOOL)]:
            raise HarnessError(f"{path}: rename [{'.'.join(misspelt[0])}] to [tool.{_TOOL}].")
        if not ours:
            return None
        table = table["tool"][_TOOL]
        if not isinstance(table, dict):
            raise HarnessError(f"{path}: write the policy as one table, [tool.{_TOOL}].")
    if not table:
        raise HarnessError(f"{path}: the policy is empty. Add its rules, or do without it.")
    try:
        return replace(_policy(table, name), path=path)
    except _BadKeyError as error:
        where = f"{path}, line {_line_of(error.keys, text)}"
        raise HarnessError(f"{where}, {'.'.join(error.keys)}: {error.problem}") from None


def _headers(table: Mapping[str, Any]) -> Iterator[tuple[str, ...]]:
    """Yield the places where a policy may have been put: [x], [tool.x] and [tool.asr.x]."""
    for key, value in table.items():
        yield (key,)
        if isinstance(value, dict) and get_close_matches(key.lower(), ["tool"], cutoff=0.7):
            yield from ((key, name) for name in value)
            if isinstance(value.get("asr"), dict):
                yield from ((key, "asr", name) for name in value["asr"])


def _resembles_ours(header: tuple[str, ...]) -> bool:
    name = "-".join(header[1:] or header).lower()
    return bool(get_close_matches(name, [_TOOL], cutoff=0.75))


def policy_from_mapping(table: Mapping[str, Any]) -> Policy:
    """Return the policy in a mapping that has the keys of a policy file."""
    try:
        return _policy(table, "the given policy")
    except _BadKeyError as error:
        raise HarnessError(f"policy, {'.'.join(error.keys)}: {error.problem}") from None


def _policy(table: Mapping[str, Any], source: str) -> Policy:
    default = _rules({k: v for k, v in table.items() if k != "testsets"}, Rules(), ["testsets"])
    named = {"testsets": table.get("testsets", {})}
    parsed = _each(named, lambda _, tables: _each(tables, lambda _, own: _rules(own, default)))
    return Policy(source, default, parsed["testsets"])


def _line_of(keys: list[str], text: str) -> int:
    position = max(0, text.find("[tool.asr-harness"))
    for key in keys:
        pattern = re.compile(rf"^[^#\n]*?(?<![\w-]){re.escape(key)}[\"']?\s*[=.\]]", re.M)
        if found := pattern.search(text, position):
            position = found.start()
    return text.count("\n", 0, position) + 1


def _table(value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise HarnessError(f"expected a table of lines such as name = value, not {value!r}.")
    return value


def _each(
    table: object, parse: Callable[[str, Any], T], known: Iterable[str] | None = None
) -> dict[str, T]:
    parsed = {}
    for key, value in _table(table).items():
        try:
            if known is not None and key not in known:
                raise unknown("key", key, known)
            parsed[key] = parse(key, value)
        except HarnessError as error:
            raise _BadKeyError([key], str(error)) from None
        except _BadKeyError as error:
            raise _BadKeyError([key, *error.keys], error.problem) from None
    return parsed


def _rules(table: object, base: Rules, also: Iterable[str] = ()) -> Rules:
    parsers: dict[str, Callable[[Any], Any]] = {
        "significance": _significance,
        "tolerance": _amount,
        "margin": _amount,
        "max_wer": lambda value: None if value is False else _rate(value),
        "inconclusive": lambda value: _choice(value, _ACTIONS),
        "collapse": lambda value: _choice(value, _ACTIONS),
        "allow_copy": _flag,
        "slices": lambda value: tuple(map(_name, value if isinstance(value, list) else [value])),
        "unit": _name,
        "pinned": lambda value: None if value is False else _name(value),
        "role": lambda value: _choice(value, {role.value: role for role in Role}),
        "measures": lambda value: _merge(
            base.measures, _each(value, _measure_rule, [*MEASURES, "wer"])
        ),
        "failures": lambda value: _merge(base.failures, _each(value, _cap, FAILURE_MODES)),
    }
    return replace(base, **_each(table, lambda key, value: parsers[key](value), [*parsers, *also]))


def _merge(base: dict[str, T], overrides: dict[str, T | None]) -> dict[str, T]:
    return {name: rule for name, rule in {**base, **overrides}.items() if rule is not None}


def _measure_rule(name: str, value: object) -> MeasureRule | None:
    if value is False:
        return None
    if name == "wer":
        raise HarnessError("WER is always gated. Set max_wer, tolerance or margin at the top.")
    measure = MEASURES[name]
    limit = "min" if measure.higher_is_better else "max"
    parsers: dict[str, Callable[[Any], Any]] = {limit: _number}
    if measure.ratio:
        parsers = {limit: _rate, "tolerance": _amount, "margin": _amount}
    values = _each({} if value is True else value, lambda key, v: parsers[key](v), parsers)
    if not (measure.ratio or values):
        raise HarnessError(f"a time is gated by a plain limit. Write {name} = {{ {limit} = 2.5 }}.")
    return MeasureRule(**values)


def _cap(_: str, value: object) -> Cap | None:
    if value is False:
        return None
    if type(value) is int and value >= 0:
        return Cap(utterances=value)
    if isinstance(value, str):
        return Cap(share=_rate(value))
    raise HarnessError(f'expected a count of utterances or a share such as "0.5%", not {value!r}.')


def _significance(value: object) -> float:
    if not isinstance(value, float) or not 0.0001 <= value <= 0.25:
        raise HarnessError(f"expected a level from 0.0001 to 0.25, such as 0.05, not {value!r}.")
    return value


def _amount(value: object) -> Amount:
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


def _rate(value: object) -> Fraction:
    if isinstance(value, str) and (found := _QUANTITY.fullmatch(value)) and found[2] == "%":
        return Fraction(found[1]) / 100
    # 15 surely means 15%, and as 1500% it would pass everything.
    if isinstance(value, str) or (rate := _number(value)) > 1:
        raise HarnessError(f'expected a rate such as "15%" or 0.15, not {value!r}.')
    return rate


def _number(value: object) -> Fraction:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < 1e18:
        raise HarnessError(f"expected a number from 0 up, not {value!r}.")
    return Fraction(str(value))


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise HarnessError(f"expected true or false, not {value!r}.")
    return value


def _name(value: object) -> str:
    if not isinstance(value, str) or not value:
        raise HarnessError(f"expected a name in quotes, not {value!r}.")
    return value


def _choice(value: object, options: Mapping[str, T]) -> T:
    if not isinstance(value, str) or value not in options:
        raise HarnessError(f"expected one of {', '.join(map(repr, options))}, not {value!r}.")
    return options[value]
