"""Everything that differs between two runs on one test set."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from harness.comparison.analysis import Analysis, analyze
from harness.comparison.difference import Difference, difference, edit_rows, error_rows, is_by_time
from harness.comparison.parts import Part, collapses, contributors
from harness.comparison.slices import (
    LENGTH,
    MAX_VALUES,
    Slice,
    categories,
    slices,
    slicings,
)
from harness.comparison.units import (
    Groups,
    by_utterance,
    choose_unit,
    is_person,
    is_recording,
    natural_groups,
    of_whole_recordings,
    unit_caveat,
)
from harness.diagnosis import Diagnosis
from harness.measures import Measure, Measured
from harness.scoring.run import Run
from harness.stats.sample import Ints
from harness.transcripts.counts import Score
from harness.transcripts.errors import HarnessError
from harness.transcripts.wording import points

CONTRIBUTORS = 5
COLLAPSE_MILLISECONDS = 60_000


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


def compare_runs(
    baseline: AnalyzedRun,
    candidate: AnalyzedRun,
    level: float,
    tests: int = 1,
    unit_field: str | None = None,
    gated: Collection[str] = (),
    shown: Collection[str] = (),
) -> Comparison:
    """Compare two runs, with `level` shared among `tests` tests.

    The fields in `gated` and `shown` are sliced whatever their values.
    """
    if baseline.run.signature != candidate.run.signature:
        raise HarnessError(
            f"{baseline.run.model} and {candidate.run.model} were scored with different "
            f"signatures ({baseline.run.signature}, {candidate.run.signature}). Rescore both."
        )
    references = candidate.run.references
    fields, ids = references.fields, references.labels
    natural = natural_groups(fields)
    unit = choose_unit(fields, natural, len(ids), level / tests, unit_field)
    old, new = edit_rows(baseline.run), edit_rows(candidate.run)
    silence = not (old[:, 0].any() and new[:, 0].any())
    errors = difference(error_rows(old, silence), error_rows(new, silence), unit, level, tests)
    assert errors is not None  # Silence counts utterances, and a test set has some.

    measures = {
        name: _measure_change(
            baseline.analysis.measured[name],
            measured,
            of_whole_recordings(unit, fields) if measured.measure.by_recording else unit,
            level,
            tests,
        )
        for name, measured in candidate.analysis.measured.items()
        if name in baseline.analysis.measured
    }
    # The counts of a whole recording cannot be shared out among slices of its rows.
    whole = all(groups.count == len(ids) for groups in natural if is_recording(groups.field))
    rates = {
        name: (
            _rows(baseline.analysis.measured[name]),
            _rows(candidate.analysis.measured[name]),
            ratio,
        )
        for name, each in measures.items()
        if (ratio := each.measure.ratio) and (whole or not each.measure.by_recording)
    }
    if by_time := is_by_time(candidate.run):
        old, new = old // 1000, new // 1000  # The parts count milliseconds.
    always = [*gated, *shown]
    utterances, groupings = by_utterance(len(ids)), categories(fields, always)
    finer = [] if unit_field else [*(g for g in natural if g.count > unit.count), utterances]
    sliced = slicings(groupings, np.maximum(old[:, 0], new[:, 0]) * (not by_time), always)
    parts = [
        part
        for by in sliced
        for part in slices(by, old, new, [unit, *finer], level, rates, by.field in gated)
    ]
    # Without a field for the recording, each utterance may be one.
    recordings = [] if any(is_recording(g.field) for g in natural) else [utterances]
    watched = {groups.field: groups for groups in (unit, *natural, *recordings, *groupings)}
    collapsed = [part for by in watched.values() for part in collapses(by, old, new, ids)]
    collapsed += [p for p in parts if p.collapsed and (p.field == LENGTH or p.value is None)]
    collapsed = [
        p for p in collapsed if not by_time or p.baseline.reference_words >= COLLAPSE_MILLISECONDS
    ]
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
        measures=measures,
        slices=parts,
        cut_fields={
            by.field: len(by.values)
            for by in sliced
            if len(by.values) > MAX_VALUES and by.field not in gated
        },
        contributors=contributors(unit, old, new, ids, CONTRIBUTORS),
        speakers=[p for by in speakers for p in contributors(by, old, new, ids, CONTRIBUTORS)],
        collapses=collapsed,
    )


def _measure_change(
    old: Measured, new: Measured, unit: Groups, level: float, tests: int
) -> MeasureChange:
    measure, tested = new.measure, None
    if measure.ratio:
        tested = difference(
            _rows(old), _rows(new), unit, level, tests, measure.ratio, measure.higher_is_better
        )
    return MeasureChange(measure, old.value, new.value, tested, unit.field)


def _rows(measured: Measured) -> Ints:
    return np.array(measured.columns, np.int64).T
