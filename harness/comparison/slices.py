"""Where two runs differ: by the values of each field, and by utterance length."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import Any

import numpy as np

from harness.comparison.difference import error_rows, exact_rate
from harness.comparison.parts import Part
from harness.comparison.units import (
    Fields,
    Groups,
    field_named,
    first_with,
    group_by,
    is_person,
    is_recording,
)
from harness.formats.names import as_spelled_in
from harness.stats.holm import significant
from harness.stats.permutation import p_higher, units_needed
from harness.stats.sample import Floats, Ints, Ratio
from harness.transcripts.counts import Counts
from harness.transcripts.model import (
    DURATION,
    ENTITIES,
    ENTITY_CLASSES,
    ENTITY_STARTS,
    PROCESSING_TIME,
    Value,
)
from harness.transcripts.wording import probability

LENGTH = "utterance_length"
MAX_VALUES = 50
"""A field with more shows only its worst ones."""
WORST_VALUES = 10
TYPICAL_WORDS = 20
SAMPLED_ROWS = 1000
_LENGTH_STARTS = [0, 1, 6, 11, 21, 51, 201]
_LENGTH_NAMES: list[Value] = ["0", "1-5", "6-10", "11-20", "21-50", "51-200", "201+"]
_TIMES = DURATION, PROCESSING_TIME, "start", "end", "offset"
_NOT_CATEGORIES = {*_TIMES, ENTITIES, ENTITY_CLASSES, ENTITY_STARTS}

Member = tuple[Value, Ints]
"""A field's value, and the rows that have it."""
MeasureRows = tuple[Ints, Ints, Ratio]
"""A rate's counts for each utterance, the baseline's and the candidate's."""


@dataclass(frozen=True)
class Slice(Part):
    utterances: int
    unit: str
    """What its test treats as independent."""
    units: int
    p_value: float
    flagged: bool
    """Significantly worse, corrected for the other slices of its field."""
    too_few_units: bool
    measures: dict[str, tuple[float | None, float | None]]
    """The baseline's and the candidate's value of each rate that was asked for."""

    @property
    def status(self) -> str:
        if self.too_few_units:
            return f"too few units ({self.units:,})"
        return probability(self.p_value) + (", flagged" if self.flagged else "")

    def to_dict(self) -> dict[str, Any]:
        names = "utterances", "unit", "units", "p_value", "flagged", "too_few_units"
        measures = {
            name: {"baseline": old, "candidate": new} for name, (old, new) in self.measures.items()
        }
        return super().to_dict() | {n: getattr(self, n) for n in names} | {"measures": measures}


def fields_by_testset(by: Sequence[str], testsets: Mapping[str, Fields]) -> dict[str, list[str]]:
    """Return the fields in `by` that each test set has, as it spells them. One must have each."""
    for name in by:
        field_named(name, {LENGTH}.union(*testsets.values()), ", ".join(testsets))
    return {
        testset: [own for name in by if (own := as_spelled_in(fields, name)) in (*fields, LENGTH)]
        for testset, fields in testsets.items()
    }


def categories(fields: Fields, always: Collection[str] = ()) -> list[Groups]:
    """Return the grouping by each field whose values repeat, and by those in `always`."""
    found = []
    for name in sorted(fields):
        # A field of ids or free text shows itself in its first rows, so it is not grouped in full.
        repeats = len(set(map(str, fields[name][:SAMPLED_ROWS]))) < SAMPLED_ROWS
        natural = is_person(name) or is_recording(name)
        if name in always or natural or (repeats and name not in _NOT_CATEGORIES):
            found.append(group_by(name, fields[name]))
    return found


def slicings(groupings: list[Groups], lengths: Ints, always: Collection[str] = ()) -> list[Groups]:
    """Return the groupings that are worth slicing by or in `always`, and that by length."""
    found = [by for by in groupings if by.field in always or _is_worth_slicing(by)]
    length = by_length(lengths)
    return [*found, length] if LENGTH in always or np.ptp(length.index) else found


def _is_worth_slicing(by: Groups) -> bool:
    shared = len(by.values) <= max(MAX_VALUES, len(by.index) / 2)
    return len(by.values) >= 2 and (shared or is_person(by.field) or is_recording(by.field))


def by_length(lengths: Ints) -> Groups:
    index = np.searchsorted(_LENGTH_STARTS, lengths, side="right") - 1
    return Groups(LENGTH, _LENGTH_NAMES, index, len(_LENGTH_NAMES))


def members(by: Groups) -> list[Member]:
    """Return the rows of each value. Those that lack the field come last, under `None`."""
    index = np.minimum(by.index, len(by.values))
    order = np.argsort(index, kind="stable")
    parts = np.split(order, np.bincount(index, minlength=len(by.values) + 1).cumsum()[:-1])
    return [(v, rows) for v, rows in zip([*by.values, None], parts, strict=True) if len(rows)]


def worst_values(
    every: list[Member], errors: Ints | Floats, lengths: Ints | Floats
) -> list[Member]:
    """Return all values, or of over 50 the ten with the most errors per word, worst first.

    Each is given a few words at the overall rate, or speakers of one word would fill the list.
    """
    if sum(value is not None for value, _ in every) <= MAX_VALUES:
        return every
    typical = TYPICAL_WORDS * errors.sum() / max(lengths.sum(), 1)

    def rate(member: Member) -> float:
        return float(
            (errors[member[1]].sum() + typical) / (lengths[member[1]].sum() + TYPICAL_WORDS)
        )

    return nlargest(WORST_VALUES, every, key=rate)


def slices(
    by: Groups,
    old: Ints,
    new: Ints,
    choices: Sequence[Groups],
    level: float,
    measures: dict[str, MeasureRows],
    gated: bool,
) -> list[Slice]:
    """Test the values of a field: all if it is gated, and else those that `worst_values` keeps.

    A gated slice takes the first unit in `choices` of which it has enough; others take the first.
    """
    every = members(by)
    shown = every if gated else worst_values(every, (new - old)[:, 1:].sum(axis=1), old[:, 0])
    needed = units_needed(level / len(every)) if gated else 0
    # The worst ten were picked from all, so the others count as tests too.
    level *= len(shown) / len(every)
    units = [first_with(needed, choices, rows) for _, rows in shown]
    family = [n for n, groups in enumerate(units) if groups.count >= units_needed(level)]
    corrected = level / max(len(family), 1)
    p_values = [
        p_higher(groups.sums(error_rows(old[rows])), groups.sums(error_rows(new[rows])), corrected)
        for (_, rows), groups in zip(shown, units, strict=True)
    ]
    rejected = significant([p_values[n] for n in family], [level] * len(family))
    flagged = {n for n, worse in zip(family, rejected, strict=True) if worse}
    return [
        Slice(
            by.field,
            value,
            Counts(*old[rows].sum(axis=0).tolist()),
            Counts(*new[rows].sum(axis=0).tolist()),
            utterances=len(rows),
            unit=units[n].field,
            units=units[n].count,
            p_value=p_values[n],
            flagged=n in flagged,
            too_few_units=n not in flagged and units[n].count < units_needed(corrected),
            measures={
                name: (_value(before[rows], ratio), _value(after[rows], ratio))
                for name, (before, after, ratio) in measures.items()
            },
        )
        for n, (value, rows) in enumerate(shown)
    ]


def _value(counts: Ints, ratio: Ratio) -> float | None:
    return None if (rate := exact_rate(counts, ratio)) is None else float(rate)
