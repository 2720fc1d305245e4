"""One run on its own: how sure its rate is, and where its errors lie."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from harness.comparison.difference import LEVEL, Interval, main_rows, rate_interval, tally_rows
from harness.comparison.runs import AnalyzedRun
from harness.comparison.slices import (
    LENGTH,
    categories,
    fields_by_testset,
    members,
    slicings,
    worst_values,
)
from harness.comparison.units import choose_unit, field_named, natural_groups
from harness.comparison.where import Where
from harness.diagnosis import Diagnosis
from harness.scoring.run import Run
from harness.transcripts.counts import Counts
from harness.transcripts.model import Value


@dataclass(frozen=True)
class Profile:
    testset: str
    side: AnalyzedRun
    interval: Interval | None
    unit: str
    units: int
    slices: list[tuple[str, Value, Counts]]
    """Field, value and counts; within each field, worst first."""
    cut_fields: dict[str, int]
    """The number of values of each field that shows only its worst ten."""

    @property
    def diagnosis(self) -> Diagnosis:
        return self.side.diagnosis

    def to_dict(self) -> dict[str, Any]:
        return self.side.score.to_dict() | {
            "interval": self.interval,
            "interval_unit": self.unit,
            "slices": [
                {"field": name, "value": value, "reference_words": c.reference_words, "wer": c.wer}
                for name, value, c in self.slices
            ],
            "cut_fields": self.cut_fields,
            "tables": self.side.analysis.tables(),
            "diagnosis": self.diagnosis.to_dict(),
        }


def profile_run(
    testset: str, run: Run, measures: Sequence[str] = (), by: Sequence[str] = ()
) -> Profile:
    """Return a run's error analysis. The fields in `by` are sliced whatever their values."""
    side = AnalyzedRun.of(run, [*run.wanted_measures, *measures], diagnose=True)
    fields, rows = run.references.fields, tally_rows(run.tally)
    by = [field_named(name, [*fields, LENGTH], testset) for name in by]
    unit = choose_unit(fields, natural_groups(fields), len(rows), LEVEL)
    slices, cut_fields = [], {}
    for groups in slicings(categories(fields, by), rows[:, 0], by):
        every = members(groups)
        shown = worst_values(every, rows[:, 1:].sum(axis=1), rows[:, 0])
        if len(shown) < len(every):
            cut_fields[groups.field] = len(groups.values)
        counts = ((value, Counts(*rows[own].sum(axis=0).tolist())) for value, own in shown)
        found = [(groups.field, value, each) for value, each in counts if each != Counts()]
        slices += sorted(found, key=lambda each: -(each[2].wer or 0))
    interval = rate_interval(main_rows(run), unit, LEVEL)
    return Profile(testset, side, interval, unit.field, unit.count, slices, cut_fields)


def profile_runs(
    runs: Mapping[str, Run], measures: Sequence[str], where: Where, by: Sequence[str]
) -> list[Profile]:
    """Return one model's error analysis on each test set in which `where` finds utterances."""
    narrowed = where.narrow_each(runs)
    fields = {name: run.references.fields for name, run in narrowed.items()}
    sliced = fields_by_testset(by, fields)
    return [profile_run(name, run, measures, sliced[name]) for name, run in narrowed.items()]
