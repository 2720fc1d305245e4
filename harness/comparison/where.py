"""Narrowing a run to the utterances whose fields have certain values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from harness.formats.names import as_spelled_in
from harness.scoring.run import Run
from harness.transcripts.counts import Tally
from harness.transcripts.errors import HarnessError, first_few, unknown
from harness.transcripts.model import Transcripts, Value

Table = tuple[Mapping[str, Sequence[Value]], int]
"""A test set's fields, and its number of rows."""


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

    def rows(self, testsets: Mapping[str, Table]) -> dict[str, list[int]]:
        """Return the matching rows of each test set that has any.

        Each field and each value must occur in one of them, so that a misspelt one is refused.
        An empty value matches the rows that have none.
        """
        kept = {testset: list(range(count)) for testset, (_, count) in testsets.items()}
        if not self:
            return kept
        place, known = first_few(list(testsets)), {n for own, _ in testsets.values() for n in own}
        for name, wanted in self.values.items():
            if as_spelled_in(known, name) not in known:
                raise unknown("field", name, known, place)
            columns = {testset: _as_text(table, name) for testset, table in testsets.items()}
            present = set().union(*columns.values())
            values = set().union(*(_spellings(value, present, name, place) for value in wanted))
            kept = {
                t: [row for row in rows if columns[t][row] in values] for t, rows in kept.items()
            }
        if not any(kept.values()):
            raise HarnessError(f"no utterance of {place} has {self}. Drop a condition.")
        return {testset: rows for testset, rows in kept.items() if rows}

    def narrow(self, run: Run) -> Run:
        """Return the run on the matching utterances only."""
        [narrowed] = self.narrow_each({run.references.source: run}).values()
        return narrowed

    def narrow_each(self, runs: Mapping[str, Run]) -> dict[str, Run]:
        """Narrow one run for each test set. Those without a match are left out."""
        if not self:
            return dict(runs)
        tables = {name: (run.references.fields, len(run.references)) for name, run in runs.items()}
        return {name: on_rows(runs[name], rows) for name, rows in self.rows(tables).items()}


WhereInput = Where | str | Iterable[str] | Mapping[str, object] | None


def on_rows(run: Run, rows: list[int]) -> Run:
    """Return the run on some of its utterances."""
    if len(rows) == len(run.references):
        return run
    labels = run.references.labels
    ids = [labels[row] for row in rows]
    return replace(
        run,
        references=_take(run.references, rows, ids),
        outputs=_take(run.outputs, rows, ids),
        tally=Tally(*([column[row] for row in rows] for column in run.tally.columns)),
        absent=run.absent.intersection(ids),
        processing_time=None,  # A total says nothing about part of the audio.
    )


def _as_text(table: Table, name: str) -> list[str]:
    fields, count = table
    column = fields.get(as_spelled_in(fields, name)) or [None] * count
    return ["" if value is None else str(value) for value in column]


def _spellings(value: str, present: set[str], name: str, place: str) -> set[str]:
    """Return the value as files have it: also `True` for `true`, and `8000.0` for `8000`."""
    same = {value}
    if value.lower() in ("true", "false"):
        same |= {value.lower(), value.capitalize(), value.upper()}
    if (whole := value.removesuffix(".0")).lstrip("-").isdecimal():
        same |= {whole, f"{whole}.0"}
    if same.isdisjoint(present):
        raise unknown(name, value, present, place)
    return same


def _take(whole: Transcripts, rows: list[int], ids: list[str]) -> Transcripts:
    return replace(whole.take(rows, ids), alternatives=whole.alternatives, ignored=whole.ignored)
