"""Everything that differs between two runs on one test set."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from harness.comparison.analysis import Analysis, analyze
from harness.comparison.difference import Difference, difference, error_rows, tally_rows
from harness.comparison.slices import (
    LENGTH,
    MeasureRows,
    Part,
    Slice,
    categories,
    collapses,
    contributors,
    slices,
    slicings,
)
from harness.comparison.units import (
    by_utterance,
    choose_unit,
    is_person,
    is_recording,
    natural_groups,
    unit_caveat,
)
from harness.diagnosis import Diagnosis
from harness.measures import MEASURES, Measure
from harness.scoring.run import Run
from harness.transcripts.counts import Score
from harness.transcripts.errors import HarnessError
from harness.transcripts.wording import points

CONTRIBUTORS = 5


@dataclass(frozen=True)
class AnalyzedRun:
    run: Run
    analysis: Analysis
    score: Score

    @classmethod
    def of(cls, run: Run, measures: Sequence[str] = (), diagnose: bool = False) -> "AnalyzedRun":
        analysis = analyze(run, measures, diagnose)
        return cls(run, analysis, run.score(analysis.values))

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
    contributors: list[Part]
    speakers: list[Part]
    """The speakers who changed most, where the unit is not the speaker."""
    collapses: list[Part]

    def worst_slices(self) -> list[Slice]:
        """Return the slices, flagged ones first, without those of the unit itself."""
        parts = [part for part in self.slices if part.field != self.unit]
        return sorted(parts, key=lambda part: (not part.flagged, -(part.rise or 0), part.name))


def compare_runs(
    baseline: AnalyzedRun,
    candidate: AnalyzedRun,
    level: float,
    tests: int = 1,
    unit_field: str | None = None,
    slice_fields: Collection[str] = (),
) -> Comparison:
    """Compare two runs, with `level` shared among `tests` tests.

    `slice_fields` are sliced whatever their values, and a small slice of theirs gets a finer unit.
    """
    if baseline.score.signature != candidate.score.signature:
        raise HarnessError(
            f"{baseline.run.model} and {candidate.run.model} were scored with different "
            f"signatures ({baseline.score.signature}, {candidate.score.signature}). Rescore both."
        )
    references = candidate.run.references
    fields, ids = references.fields, references.labels
    natural = natural_groups(fields)
    unit = choose_unit(fields, natural, len(ids), level / tests, unit_field)
    old, new = tally_rows(baseline.run.tally), tally_rows(candidate.run.tally)
    silence = not (baseline.score.reference_words and candidate.score.reference_words)
    errors = difference(error_rows(old, silence), error_rows(new, silence), unit, level, tests)
    assert errors is not None  # Silence counts utterances, and a test set has some.

    rates = _rate_rows(baseline.analysis, candidate.analysis)
    tested = {
        name: difference(a, b, unit, level, tests, ratio, MEASURES[name].higher_is_better)
        for name, (a, b, ratio) in rates.items()
    }
    utterances, groupings = by_utterance(len(ids)), categories(fields, slice_fields)
    finer = [] if unit_field else [*(g for g in natural if g.count > unit.count), utterances]
    parts = []
    for by in slicings(groupings, np.maximum(old[:, 0], new[:, 0]), slice_fields):
        choices = [unit, *finer] if by.field in slice_fields else [unit]
        parts += slices(by, old, new, choices, level, rates)
    # Without a field for the recording, each utterance may be one.
    recordings = [] if any(is_recording(g.field) for g in natural) else [utterances]
    watched = {groups.field: groups for groups in (unit, *natural, *recordings, *groupings)}
    collapsed = [part for by in watched.values() for part in collapses(by, old, new, ids)]
    collapsed += [p for p in parts if p.collapsed and (p.field == LENGTH or p.value is None)]
    speakers = [g for g in natural if is_person(g.field) and g.field != unit.field][:1]
    return Comparison(
        baseline,
        candidate,
        unit.field,
        unit.count,
        "" if unit_field else unit_caveat(unit, natural),
        level,
        silence,
        errors,
        measures={
            name: MeasureChange(
                MEASURES[name], baseline.analysis.values[name], value, tested.get(name)
            )
            for name, value in candidate.analysis.values.items()
        },
        slices=parts,
        contributors=contributors(unit, old, new, ids, CONTRIBUTORS),
        speakers=[p for by in speakers for p in contributors(by, old, new, ids, CONTRIBUTORS)],
        collapses=collapsed,
    )


def _rate_rows(baseline: Analysis, candidate: Analysis) -> dict[str, MeasureRows]:
    return {
        name: (
            np.array(baseline.measured[name].columns, np.int64).T,
            np.array(measured.columns, np.int64).T,
            ratio,
        )
        for name, measured in candidate.measured.items()
        if (ratio := measured.measure.ratio) is not None
    }
