"""One run on its own: how sure its rate is, and where its errors lie."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from harness.comparison.difference import Interval, error_rows, rate_interval, tally_rows
from harness.comparison.runs import AnalyzedRun
from harness.comparison.slices import categories, slicings
from harness.comparison.trends import LEVEL
from harness.comparison.units import choose_unit, natural_groups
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
            "tables": self.side.analysis.tables(),
            "diagnosis": self.diagnosis.to_dict(),
        }


def profile_run(testset: str, run: Run, measures: Sequence[str] = ()) -> Profile:
    side = AnalyzedRun.of(run, [*run.settings.measures, *measures], diagnose=True)
    fields, rows = run.references.fields, tally_rows(run.tally)
    groups = choose_unit(fields, natural_groups(fields), len(rows), LEVEL)
    slices = []
    for by in slicings(categories(fields), rows[:, 0]):
        counts = zip(by.values, (Counts(*sums) for sums in by.sums(rows).tolist()), strict=False)
        found = [(by.field, value, c) for value, c in counts if c != Counts()]
        slices += sorted(found, key=lambda each: -(each[2].wer or 0))
    interval = rate_interval(error_rows(rows), groups, LEVEL)
    return Profile(testset, side, interval, groups.field, groups.count, slices)


profile = profile_run
