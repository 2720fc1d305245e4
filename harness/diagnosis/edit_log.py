"""A compact list of a run's errors, so that two runs compare without being aligned again."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from heapq import nsmallest
from itertools import count

import numpy as np
from numpy.typing import NDArray

from harness.align.arrays import Codes, code_points
from harness.align.traced import Traced
from harness.diagnosis.results import LISTED
from harness.transcripts.alignment import DELETION, HIT, INSERTION

KINDS = ("substitutions", "deletions", "insertions")
_SIDE = 2**31

WordPair = tuple[str, str]
"""An edit: the reference's word and the output's, with "" for the side that has none."""


class EditLog:
    """An edit is `said * _SIDE + heard`, of the words' numbers. Word 0 is no word."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
        self.edits = array("q")
        self.rows = array("i")

    def add(self, rows: Sequence[int], traced: Traced) -> None:
        operations = code_points(traced.operations)
        wrong = np.flatnonzero(operations != ord(HIT))
        edits, errors = np.zeros(len(wrong), np.int64), operations[wrong]
        for texts, absent, scale in (traced.said, INSERTION, _SIDE), (traced.heard, DELETION, 1):
            present = errors != ord(absent)
            codes = code_points(texts)[(wrong - np.cumsum(~present))[present]]
            used = np.flatnonzero(np.bincount(codes))
            numbers = np.zeros(len(traced.words), np.int64)
            numbers[used] = list(map(self.numbers.__getitem__, traced.words[used]))
            edits[present] += scale * numbers[codes]
        row_of_column = np.repeat(np.array(rows, np.intc), list(map(len, traced.operations)))
        self.edits.frombytes(edits.tobytes())
        self.rows.frombytes(row_of_column[wrong].tobytes())

    def rows_of(self, said: str, heard: str) -> Codes:
        """Return the utterance of each occurrence of one edit."""
        edit = self.numbers.get(said, -_SIDE) * _SIDE + self.numbers.get(heard, -(2**61))
        return np.asarray(self.rows, np.int64)[np.flatnonzero(np.asarray(self.edits) == edit)]


def largest_shifts(before: EditLog, after: EditLog) -> dict[str, list[list[WordPair]]]:
    """Return, for each kind of edit, those that grew most and those that shrank most."""
    numbers = defaultdict(count(len(after.numbers)).__next__, after.numbers)
    renumbered = np.fromiter(map(numbers.__getitem__, before.numbers), np.int64)
    said, heard = np.divmod(np.asarray(before.edits), _SIDE)
    old, new = renumbered[said] * _SIDE + renumbered[heard], np.asarray(after.edits)
    edits = np.union1d(old, new)
    old_counts, new_counts = (_counts(edits, side) for side in (old, new))
    words = list(numbers)

    def pair(index: int) -> WordPair:
        return words[edits[index] // _SIDE], words[edits[index] % _SIDE]

    def top(kind: NDArray[np.bool_], sign: int) -> list[WordPair]:
        growth = np.where(kind, sign * (new_counts - old_counts), 0)
        least = max(1, np.sort(growth)[-LISTED:].min(initial=growth.max(initial=0)))
        leaders = np.flatnonzero(growth >= least).tolist()
        return list(map(pair, nsmallest(LISTED, leaders, key=lambda n: (-growth[n], pair(n)))))

    inserted, deleted = edits < _SIDE, edits % _SIDE == 0
    kinds = zip(KINDS, (~inserted & ~deleted, deleted, inserted), strict=True)
    return {name: [top(kind, 1), top(kind, -1)] for name, kind in kinds}


def _counts(keys: Codes, values: Codes) -> Codes:
    """Count how often each key is among the values."""
    ordered = np.sort(values)
    return np.searchsorted(ordered, keys, "right") - np.searchsorted(ordered, keys, "left")
