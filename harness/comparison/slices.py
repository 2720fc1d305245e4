"""Where two runs differ: by metadata, by utterance length, and unit by unit."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from harness.comparison.difference import error_rows, exact_rate
from harness.comparison.units import Fields, Groups, group_by
from harness.stats.holm import significant
from harness.stats.permutation import p_higher, units_needed
from harness.stats.sample import Ints, Ratio
from harness.transcripts.counts import Counts
from harness.transcripts.model import DURATION, ENTITIES, PROCESSING_TIME, Value
from harness.transcripts.wording import percent, probability

LENGTH = "utterance_length"
MAX_VALUES = 50
SAMPLED_ROWS = 1000
_LENGTH_STARTS = [0, 1, 6, 11, 21, 51, 201]
_LENGTH_NAMES: list[Value] = ["0", "1-5", "6-10", "11-20", "21-50", "51-200", "201+"]
_NOT_CATEGORIES = {DURATION, PROCESSING_TIME, ENTITIES, "start", "end", "offset"}

COLLAPSE_WORDS = 200
COLLAPSE_RISE = Fraction(60, 100)
COLLAPSE_HITS_LEFT = Fraction(10, 100)
"""A WER that was over 40% cannot rise by 60 points when the output goes empty."""

MeasureRows = tuple[Ints, Ints, Ratio]
"""A rate's counts for each utterance, the baseline's and the candidate's."""


@dataclass(frozen=True)
class Part:
    """The utterances that share one value of a field."""

    field: str
    value: Value
    baseline: Counts
    candidate: Counts

    @property
    def name(self) -> str:
        return f"{self.field} {'(none)' if self.value is None else self.value}"

    @property
    def summary(self) -> str:
        if self.rise is None:
            return f"{self.baseline.errors:,} to {self.candidate.errors:,} words on silence"
        return f"{percent(self.baseline.wer)} to {percent(self.candidate.wer)}"

    @property
    def added_errors(self) -> int:
        return self.candidate.errors - self.baseline.errors

    @property
    def rise(self) -> Fraction | None:
        old, new = self.baseline, self.candidate
        if not (old.reference_words and new.reference_words):
            return None
        return Fraction(new.errors, new.reference_words) - Fraction(old.errors, old.reference_words)

    @property
    def collapsed(self) -> bool:
        """Whether it is large and failed so badly that an average would hide it."""
        old, new = self.baseline, self.candidate
        if old.reference_words < COLLAPSE_WORDS or self.rise is None:
            return False
        return self.rise > COLLAPSE_RISE or (
            old.hits >= COLLAPSE_WORDS / 4 and new.hits < COLLAPSE_HITS_LEFT * old.hits
        )

    @property
    def delta(self) -> float | None:
        return None if (rise := self.rise) is None else float(rise)

    def to_dict(self) -> dict[str, Any]:
        return {
            "field": self.field,
            "value": self.value,
            "reference_words": self.baseline.reference_words,
            "baseline_wer": self.baseline.wer,
            "candidate_wer": self.candidate.wer,
            "delta": self.delta,
            "added_errors": self.added_errors,
        }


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


def length_slice(words: int) -> Value:
    return _LENGTH_NAMES[bisect_right(_LENGTH_STARTS, words) - 1]


def categories(fields: Fields, always: Collection[str] = ()) -> list[Groups]:
    """Return the grouping by each field whose values repeat, and by those in `always`."""
    found = []
    for name in sorted(fields):
        # A field of ids or free text shows itself in its first rows, so it is not grouped in full.
        repeats = len(set(map(str, fields[name][:SAMPLED_ROWS]))) < SAMPLED_ROWS
        if name in always or (repeats and name not in _NOT_CATEGORIES):
            found.append(group_by(name, fields[name]))
    return found


def slicings(groupings: list[Groups], lengths: Ints, always: Collection[str] = ()) -> list[Groups]:
    """Return the groupings with 2 to 50 values or in `always`, and that by utterance length."""
    found = [by for by in groupings if by.field in always or 2 <= len(by.values) <= MAX_VALUES]
    index = np.searchsorted(_LENGTH_STARTS, lengths, side="right") - 1
    if LENGTH in always or index.min() != index.max():
        found.append(Groups(LENGTH, _LENGTH_NAMES, index, len(_LENGTH_NAMES)))
    return found


def slices(
    by: Groups,
    old: Ints,
    new: Ints,
    choices: Sequence[Groups],
    level: float,
    measures: dict[str, MeasureRows],
) -> list[Slice]:
    """Test each value of a field, over the first unit in `choices` of which it has enough.

    The rows that lack the field form one slice.
    """
    index = np.minimum(by.index, len(by.values))
    order = np.argsort(index, kind="stable")
    parts = np.split(order, np.bincount(index, minlength=len(by.values) + 1).cumsum()[:-1])
    members = [(v, rows) for v, rows in zip([*by.values, None], parts, strict=True) if len(rows)]
    needed = units_needed(level / len(members))
    units = [_first_with(needed, choices, rows) for _, rows in members]
    family = [n for n, groups in enumerate(units) if groups.count >= units_needed(level)]
    corrected = level / max(len(family), 1)
    p_values = [
        p_higher(groups.sums(error_rows(old[rows])), groups.sums(error_rows(new[rows])), corrected)
        for (_, rows), groups in zip(members, units, strict=True)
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
        for n, (value, rows) in enumerate(members)
    ]


def _first_with(needed: int, choices: Sequence[Groups], rows: Ints) -> Groups:
    """Return the first grouping of `rows` that has `needed` groups, or else the last."""
    for choice in choices:
        if (groups := choice.within(rows)).count >= needed:
            break
    return groups


def contributors(by: Groups, old: Ints, new: Ints, ids: Sequence[str], limit: int) -> list[Part]:
    """Return the groups that gained the most errors, then those that lost the most."""
    old, new = by.sums(old), by.sums(new)
    added = (new - old)[:, 1:].sum(axis=1)
    chosen = []
    for change in (added, -added):
        least = max(1, np.sort(change)[-limit:][0])
        labels = by.labels(np.flatnonzero(change >= least), ids)
        ranked = sorted(labels, key=lambda group: (-change[group], labels[group]))[:limit]
        chosen += [_part(by.field, labels[group], old[group], new[group]) for group in ranked]
    return chosen


def collapses(by: Groups, old: Ints, new: Ints, ids: Sequence[str]) -> list[Part]:
    """Return the groups that collapsed, those with the most added errors first."""
    old, new = by.sums(old), by.sums(new)
    large = (old[:, 0] >= COLLAPSE_WORDS) & ((new - old)[:, 1:].sum(axis=1) > 0)
    labels = by.labels(np.flatnonzero(large), ids)
    parts = (_part(by.field, label, old[group], new[group]) for group, label in labels.items())
    found = [part for part in parts if part.collapsed]
    return sorted(found, key=lambda part: (-part.added_errors, part.name))


def _part(field: str, label: str, old: Ints, new: Ints) -> Part:
    return Part(field, label, Counts(*old.tolist()), Counts(*new.tolist()))


def _value(counts: Ints, ratio: Ratio) -> float | None:
    return None if (rate := exact_rate(counts, ratio)) is None else float(rate)
