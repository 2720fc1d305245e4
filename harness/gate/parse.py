"""A policy from TOML. Whatever is not understood is refused, since it was meant to guard."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import PurePath
from typing import Any, TypeVar

import harness.gate.values as values
from harness.diagnosis import FAILURE_MODES
from harness.gate.described import FILE_KEYS, described
from harness.gate.policy import MeasureRule, Policy, Role, Rules, TestSetFiles, Verdict
from harness.measures import get_measure
from harness.transcripts.errors import HarnessError, unknown

T = TypeVar("T")

PYPROJECT = "pyproject.toml"
_TOOL = "asr-harness"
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
        return _policy(table, name, path)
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


def _policy(table: Mapping[str, Any], source: str, path: str | None = None) -> Policy:
    policy = Policy(source, _rules(table, Rules(), also=["testsets"]), path=path)

    def each_testset(parse: Callable[[Any], T]) -> dict[str, T]:
        named = {"testsets": table.get("testsets", {})}
        return _each(named, lambda _, tables: _each(tables, lambda _, own: parse(own)))["testsets"]

    rules = each_testset(lambda own: _rules(own, policy.default, also=FILE_KEYS))
    files = each_testset(lambda own: _files(own, policy))
    return replace(policy, testsets=rules, files={k: v for k, v in files.items() if v})


def _files(table: Mapping[str, Any], policy: Policy) -> TestSetFiles | None:
    own = {key: value for key, value in table.items() if key in FILE_KEYS}
    return described(_each(own, lambda key, value: FILE_KEYS[key](value)), policy) if own else None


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


def _rules(table: object, base: Rules, also: Collection[str] = ()) -> Rules:
    parsers: dict[str, Callable[[Any], Any]] = {
        "significance": values.as_significance,
        "tolerance": values.as_amount,
        "margin": values.as_amount,
        "max_wer": lambda value: None if value is False else values.as_rate(value),
        "inconclusive": lambda value: values.as_choice(value, _ACTIONS),
        "collapse": lambda value: values.as_choice(value, _ACTIONS),
        "allow_copy": values.as_flag,
        "slices": values.as_names,
        "unit": values.as_name,
        "pinned": lambda value: None if value is False else values.as_name(value),
        "role": lambda value: values.as_choice(value, {role.value: role for role in Role}),
        "measures": lambda value: _merge(base.measures, _each(value, _measure_rule)),
        "failures": lambda value: _merge(
            base.failures, _each(value, lambda _, cap: values.as_cap(cap), FAILURE_MODES)
        ),
    }
    own = {key: value for key, value in _table(table).items() if key not in also}
    return replace(base, **_each(own, lambda key, value: parsers[key](value), [*parsers, *also]))


def _merge(base: dict[str, T], overrides: dict[str, T | None]) -> dict[str, T]:
    return {name: rule for name, rule in {**base, **overrides}.items() if rule is not None}


def _measure_rule(name: str, value: object) -> MeasureRule | None:
    if name in ("wer", "all"):
        raise HarnessError("name each measure but WER, which max_wer, tolerance and margin gate.")
    measure = get_measure(name)
    if value is False:
        return None
    limit = "min" if measure.higher_is_better else "max"
    # Only the user knows which way a field of their own is better.
    limits = ["min", "max"] if ":" in name else [limit]
    parsers: dict[str, Callable[[Any], Any]] = dict.fromkeys(limits, values.as_number)
    if measure.ratio:
        parsers = {limit: values.as_rate, "tolerance": values.as_amount, "margin": values.as_amount}
    given = _each({} if value is True else value, lambda key, v: parsers[key](v), parsers)
    if not (measure.ratio or given):
        raise HarnessError(f'it is gated by a plain limit. Write "{name}" = {{ {limit} = 2.5 }}.')
    return MeasureRule(**given)
