"""Comparing two runs: their rate, their measures, their slices and what collapsed."""

from collections.abc import Collection, Sequence

import numpy as np

from harness.comparison.difference import difference, edit_rows, error_rows, is_by_time
from harness.comparison.parts import Part, collapses, contributors
from harness.comparison.runs import AnalyzedRun, Comparison, MeasureChange
from harness.comparison.slices import LENGTH, MAX_VALUES, MeasureRows, categories, slices, slicings
from harness.comparison.units import (
    Fields,
    Groups,
    by_utterance,
    choose_unit,
    is_person,
    is_recording,
    natural_groups,
    of_whole_recordings,
    unit_caveat,
)
from harness.measures import Measured
from harness.stats.sample import Ints
from harness.transcripts.errors import HarnessError

CONTRIBUTORS = 5
COLLAPSE_MILLISECONDS = 60_000

Measures = dict[str, tuple[Measured, Measured]]
"""The baseline's and the candidate's counts, by the name of the measure."""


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
    fields, ids = candidate.run.references.fields, candidate.run.references.labels
    natural = natural_groups(fields)
    unit = choose_unit(fields, natural, len(ids), level / tests, unit_field)
    old, new = edit_rows(baseline.run), edit_rows(candidate.run)
    silence = not (old[:, 0].any() and new[:, 0].any())
    errors = difference(error_rows(old, silence), error_rows(new, silence), unit, level, tests)
    assert errors is not None  # Silence counts utterances, and a test set has some.
    before, after = baseline.analysis.measured, candidate.analysis.measured
    measures = {name: (before[name], after[name]) for name in after if name in before}

    if by_time := is_by_time(candidate.run):
        old, new = old // 1000, new // 1000  # The parts count milliseconds.
    always = [*gated, *shown]
    groupings = categories(fields, always)
    sliced = slicings(groupings, np.maximum(old[:, 0], new[:, 0]) * (not by_time), always)
    finer = [*(each for each in natural if each.count > unit.count), by_utterance(len(ids))]
    units, rates = [unit] if unit_field else [unit, *finer], _slice_rates(measures, natural)
    parts = [
        p for by in sliced for p in slices(by, old, new, units, level, rates, by.field in gated)
    ]
    collapsed = _collapsed([unit, *natural, *groupings], parts, old, new, ids)
    speakers = [each for each in natural if is_person(each.field) and each.field != unit.field]
    return Comparison(
        baseline,
        candidate,
        unit.field,
        unit.count,
        "" if unit_field else unit_caveat(unit, natural),
        level,
        silence,
        errors,
        measures={n: _change(*pair, unit, fields, level, tests) for n, pair in measures.items()},
        slices=parts,
        cut_fields={
            by.field: len(by.values)
            for by in sliced
            if len(by.values) > MAX_VALUES and by.field not in gated
        },
        contributors=contributors(unit, old, new, ids, CONTRIBUTORS),
        speakers=contributors(speakers[0], old, new, ids, CONTRIBUTORS) if speakers else [],
        collapses=[
            part
            for part in collapsed
            if not by_time or part.baseline.reference_words >= COLLAPSE_MILLISECONDS
        ],
    )


def _change(
    old: Measured, new: Measured, unit: Groups, fields: Fields, level: float, tests: int
) -> MeasureChange:
    measure = new.measure
    if measure.ratio is None:
        return MeasureChange(measure, old.value, new.value, None)
    if measure.by_recording:
        unit = of_whole_recordings(unit, fields)
    tested = difference(
        _rows(old), _rows(new), unit, level, tests, measure.ratio, measure.higher_is_better
    )
    return MeasureChange(measure, old.value, new.value, tested, unit.field)


def _slice_rates(measures: Measures, natural: list[Groups]) -> dict[str, MeasureRows]:
    """Return the rates that slices show. A whole recording's counts cannot go to its rows."""
    whole = all(each.count == len(each.index) for each in natural if is_recording(each.field))
    return {
        name: (_rows(old), _rows(new), new.measure.ratio)
        for name, (old, new) in measures.items()
        if new.measure.ratio and (whole or not new.measure.by_recording)
    }


def _collapsed(
    groupings: list[Groups], sliced: Sequence[Part], old: Ints, new: Ints, ids: Sequence[str]
) -> list[Part]:
    """Return the groups that collapsed, and the slices that are no field's value and did."""
    if not any(is_recording(each.field) and each.values for each in groupings):
        groupings = [*groupings, by_utterance(len(ids))]  # Each utterance may be a recording.
    by_field = {each.field: each for each in groupings}
    found = [part for by in by_field.values() for part in collapses(by, old, new, ids)]
    return found + [p for p in sliced if p.collapsed and (p.field == LENGTH or p.value is None)]


def _rows(measured: Measured) -> Ints:
    return np.array(measured.columns, np.int64).T
