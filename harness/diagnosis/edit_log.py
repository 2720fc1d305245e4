"""A compact list of a run's errors, so that two runs compare without being aligned again."""

from array import array
from collections import defaultdict
from heapq import nsmallest
from itertools import chain, compress, count

import numpy as np
from numpy.typing import NDArray

from harness.align.backtrace import Codes
from harness.diagnosis.results import LISTED
from harness.transcripts.alignment import DELETION, HIT, INSERTION, Alignment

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

    def add(self, batch: list[Alignment]) -> None:
        paths = [each.operations for each in batch]
        operations = np.frombuffer("".join(paths).encode(), np.uint8)
        wrong = operations != ord(HIT)
        edits = np.zeros(len(operations), np.int64)
        for texts, absent, scale in (
            ((each.reference for each in batch), INSERTION, _SIDE),
            ((each.hypothesis for each in batch), DELETION, 1),
        ):
            present = operations != ord(absent)
            words = compress(chain.from_iterable(texts), wrong[present].tobytes())
            numbers = np.fromiter(map(self.numbers.__getitem__, words), np.int64)
            edits[wrong & present] += scale * numbers
        rows = np.repeat(np.array([each.row for each in batch], np.intc), list(map(len, paths)))
        self.edits.frombytes(edits[wrong].tobytes())
        self.rows.frombytes(rows[wrong].tobytes())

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
