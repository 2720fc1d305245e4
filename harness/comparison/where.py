"""Narrowing a run to the utterances whose fields have certain values."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from harness.formats.names import as_spelled_in
from harness.scoring.run import Run
from harness.transcripts.counts import Tally
from harness.transcripts.errors import HarnessError, unknown
from harness.transcripts.model import Transcripts, Value

T = TypeVar("T")


class NoMatchError(HarnessError):
    """A test set in which no utterance meets the conditions."""


@dataclass(frozen=True)
class Where:
    """For each field, the values that a row may have. It is false if there is no condition."""

    values: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def parse(cls, conditions: "WhereInput") -> "Where":
        """Read `FIELD=VALUE` strings, or a mapping from a field to one value or a list."""
        if isinstance(conditions, Where):
            return conditions
        values: dict[str, list[str]] = {}
        if isinstance(conditions, Mapping):
            for name, wanted in conditions.items():
                several = wanted if isinstance(wanted, list | tuple | set) else [wanted]
                values[name] = ["" if value is None else str(value) for value in several]
            return cls(values)
        for condition in [conditions] if isinstance(conditions, str) else conditions or ():
            name, equals, value = condition.partition("=")
            if not (name.strip() and equals):
                raise HarnessError(f"--where takes FIELD=VALUE, not {condition!r}.")
            values.setdefault(name.strip(), []).append(value.strip())
        return cls(values)

    def __bool__(self) -> bool:
        return bool(self.values)

    def __str__(self) -> str:
        return " and ".join(f"{name}={' or '.join(each)}" for name, each in self.values.items())

    def to_dict(self) -> dict[str, object]:
        """Return the key that says so in the JSON of whatever was narrowed."""
        return {"where": dict(self.values)} if self else {}

    def rows(self, fields: Mapping[str, Sequence[Value]], count: int, testset: str) -> list[int]:
        """Return the rows that meet every condition. An empty value means a row without one."""
        rows = list(range(count))
        for name, wanted in self.values.items():
            if (spelled := as_spelled_in(fields, name)) not in fields:
                raise NoMatchError(str(unknown("field", name, fields, testset)))
            column = ["" if value is None else str(value) for value in fields[spelled]]
            known = set(column)
            kept = {_as_written(value, known, name, testset) for value in wanted}
            rows = [row for row in rows if column[row] in kept]
        if not rows:
            raise NoMatchError(f"no utterance of {testset} has {self}. Drop a condition.")
        return rows

    def in_each(self, testsets: Iterable[str], narrow: Callable[[str], T]) -> dict[str, T]:
        """Return `narrow` of each test set that has matching utterances. One must have some."""
        found, problems = {}, []
        for name in testsets:
            try:
                found[name] = narrow(name)
            except NoMatchError as error:
                problems.append(error)
        if problems and not found:
            raise problems[0]
        return found

    def narrow(self, run: Run, testset: str = "") -> Run:
        """Return the run on the matching utterances only."""
        if not self:
            return run
        references, labels = run.references, run.references.labels
        rows = self.rows(references.fields, len(references), testset or references.source)
        ids = [labels[row] for row in rows]
        return replace(
            run,
            references=_take(references, rows, ids),
            outputs=_take(run.outputs, rows, ids),
            tally=Tally(*([column[row] for row in rows] for column in run.tally.columns)),
            absent=run.absent.intersection(ids),
            # A total time says nothing about part of the audio.
            processing_time=run.processing_time if len(rows) == len(labels) else None,
        )


WhereInput = Where | str | Iterable[str] | Mapping[str, object] | None


def _as_written(value: str, known: set[str], name: str, testset: str) -> str:
    """Return the value as the field has it: `True` for `true`, and `8000.0` for `8000`."""
    for spelling in (value, value.capitalize(), f"{value}.0", value.removesuffix(".0")):
        if spelling in known:
            return spelling
    raise NoMatchError(str(unknown(name, value, known, testset)))


def _take(whole: Transcripts, rows: list[int], ids: list[str]) -> Transcripts:
    return replace(whole.take(rows, ids), alternatives=whole.alternatives, ignored=whole.ignored)
