"""What a comparison of two runs on one test set holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from harness.comparison.analysis import Analysis, analyze
from harness.comparison.difference import Difference
from harness.comparison.parts import Part
from harness.comparison.slices import Slice
from harness.diagnosis import Diagnosis
from harness.measures import Measure
from harness.scoring.run import Run
from harness.transcripts.counts import Score
from harness.transcripts.wording import points


@dataclass(frozen=True)
class AnalyzedRun:
    run: Run
    analysis: Analysis
    score: Score

    @classmethod
    def of(cls, run: Run, measures: Sequence[str] = (), diagnose: bool = False) -> "AnalyzedRun":
        analysis = analyze(run, measures, diagnose)
        return cls(run, analysis, analysis.score)

    @property
    def diagnosis(self) -> Diagnosis:
        assert self.analysis.diagnosis is not None
        return self.analysis.diagnosis


@dataclass(frozen=True)
class MeasureChange:
    measure: Measure
    baseline: float | None
    candidate: float | None
    difference: Difference | None
    """`None` for times, and for a rate that is undefined."""
    unit: str = ""
    """What its test treats as independent."""

    @property
    def change(self) -> str:
        """The change in words."""
        if self.difference:
            return f"{points(self.difference.delta)} points"
        if self.baseline and self.candidate is not None and not self.measure.ratio:
            return f"{100 * (self.candidate / self.baseline - 1):+.0f}%"
        return ""

    def to_dict(self) -> dict[str, Any]:
        old, new, tested = self.baseline, self.candidate, self.difference
        return {
            "baseline": old,
            "candidate": new,
            "delta": None if old is None or new is None else new - old,
            "interval": tested.interval if tested else None,
            "p_value": tested.p_value if tested else None,
            "unit": self.unit if tested else None,
        }


@dataclass(frozen=True)
class Comparison:
    baseline: AnalyzedRun
    candidate: AnalyzedRun
    unit: str
    units: int
    caveat: str
    """What the choice of unit limits the result to, if anything."""
    level: float
    silence: bool
    """No reference words: `difference` is then in insertions per utterance."""
    difference: Difference
    measures: dict[str, MeasureChange]
    slices: list[Slice]
    cut_fields: dict[str, int]
    """The number of values of each field of which `slices` has only the worst ten."""
    contributors: list[Part]
    speakers: list[Part]
    """The speakers who changed most, where the unit is not the speaker."""
    collapses: list[Part]

    def worst_slices(self) -> list[Slice]:
        """Return the slices, flagged ones first, without those of a unit with few values."""
        parts = [
            part for part in self.slices if part.field != self.unit or part.field in self.cut_fields
        ]
        return sorted(parts, key=lambda part: (not part.flagged, -(part.rise or 0), part.name))
