"""Which utterances show each thing that a page names: a slice, an error, a keyword or a failure."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from harness.comparison.runs import AnalyzedRun
from harness.comparison.slices import LENGTH, by_length
from harness.comparison.units import Groups, group_by
from harness.stats.sample import Ints
from harness.views.blocks import Topic

MOST_EXAMPLES = 20


@dataclass(frozen=True)
class Evidence:
    rows: Ints
    """All the utterances that the topic covers, in order."""
    examples: list[int]
    """Those that show it best, best first."""
    improved: bool
    """Whether the candidate has fewer errors there."""

    def among(self, rows: Sequence[int]) -> set[int]:
        """Return those of the rows that the topic covers."""
        places = np.searchsorted(self.rows, rows).clip(max=len(self.rows) - 1)
        return set(self.rows[places].tolist()).intersection(rows) if len(self.rows) else set()


class ExampleFinder:
    """Looks in one model's run, or in the baseline's and the candidate's."""

    def __init__(self, sides: Sequence[AnalyzedRun]) -> None:
        self._sides, self._references = sides, sides[0].run.references
        self._groups: dict[str, Groups] = {}
        self.errors = [np.asarray(side.run.tally.errors, np.int64) for side in sides]
        self.change = _change(self.errors)

    def find(self, topic: Topic) -> Evidence:
        """Return a topic's utterances. Its examples are those that moved the way it did."""
        if topic[0] == "row":
            return Evidence(np.array([int(topic[1])]), [int(topic[1])], False)
        if topic[0] == "part":
            rows = self._members(*topic[1:])
            change = self.change[rows]
        else:
            errors = [_error_rows(topic, side) for side in self._sides]
            rows = np.unique(np.concatenate(errors))
            places = (np.searchsorted(rows, each) for each in errors)
            change = _change([np.bincount(each, minlength=len(rows)) for each in places])
        moved = change if change.sum() >= 0 else -change
        if topic[0] != "part" and moved.any():
            rows, moved = rows[moved > 0], moved[moved > 0]
        best = np.argsort(-moved, kind="stable")[: min(MOST_EXAMPLES, max(1, (moved > 0).sum()))]
        return Evidence(rows, rows[best].tolist(), bool(change.sum() < 0))

    def _members(self, field: str, value: str) -> Ints:
        if field == LENGTH or field in self._references.fields:
            if field not in self._groups:
                self._groups[field] = self._grouped(field)
            groups = self._groups[field]
            if value in (names := list(map(str, groups.values))):
                return np.flatnonzero(groups.index == names.index(value))
            if value == "None":
                return np.flatnonzero(groups.index >= len(names))
        return np.array([self._references.labels.index(value)])

    def _grouped(self, field: str) -> Groups:
        if field != LENGTH:
            return group_by(field, self._references.fields[field])
        return by_length(np.max([side.run.tally.reference_words for side in self._sides], axis=0))


def _change(counts: Sequence[Ints]) -> Ints:
    """Return the candidate's counts less the baseline's, if there is one."""
    return counts[-1] - (counts[0] if len(counts) > 1 else 0)


def _error_rows(topic: Topic, side: AnalyzedRun) -> Ints:
    """Return the utterance of each of the topic's errors in one run."""
    if topic[0] == "edit":
        return side.diagnosis.log.rows_of(*topic[1:])
    if topic[0] == "failure":
        failure = side.diagnosis.failures[topic[1]]
        return np.repeat(np.asarray(failure.rows, np.int64), np.maximum(failure.row_errors, 1))
    rows = [row for k in side.analysis.keywords if k.term == topic[1] for row in k.error_rows]
    return np.array(rows, np.int64)
