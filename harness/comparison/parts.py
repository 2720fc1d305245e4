"""The speakers, recordings and other parts of a test set that changed most, or collapsed."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from harness.comparison.units import Groups
from harness.stats.sample import Ints
from harness.transcripts.counts import Counts
from harness.transcripts.model import Value
from harness.transcripts.wording import percent

COLLAPSE_WORDS = 200
COLLAPSE_RISE = Fraction(60, 100)
COLLAPSE_HITS_LEFT = Fraction(10, 100)
"""A WER that was over 40% cannot rise by 60 points when the output goes empty."""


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
