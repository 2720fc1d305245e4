"""The places in one utterance where most runs agree with each other against the reference."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from harness.align.stretches import each_error
from harness.transcripts.alignment import DELETION, INSERTION, Alignment

HeardWords = tuple[str, ...]

_ENOUGH = 2000


class Place(NamedTuple):
    reference: list[str]
    """All of the utterance."""
    said: slice
    heard: HeardWords
    runs: frozenset[int]

    @property
    def rank(self) -> tuple[bool, int, float]:
        """Higher where the reference is more likely wrong, and then where it matters more."""
        weight = self._weight()
        return weight > 0, len(self.runs), weight

    def _weight(self) -> float:
        """Count the letters in dispute. Word boundaries and stutters are a matter of convention."""
        start, stop = self.said.start, self.said.stop
        said, heard = self.reference[self.said], list(self.heard)
        if said and heard:
            return Levenshtein.distance("".join(said)[:_ENOUGH], "".join(heard)[:_ENOUGH])
        words = said or heard
        beside = (
            self.reference[max(0, start - len(words)) : start],
            self.reference[stop : stop + len(words)],
        )
        if words in beside:
            return 0
        # Runs agree on leaving words out far more easily than on writing the same ones, and at
        # one end of an utterance the words may only have slipped into its neighbour.
        at_one_end = (start == 0) != (stop == len(self.reference))
        return sum(map(len, words)) / (3 if said else 1) / (3 if at_one_end else 1)


class Votes:
    """What each run has in the slots of one reference where it differs from it."""

    def __init__(self, reference: list[str]) -> None:
        self.reference = reference
        self._runs: dict[tuple[int, HeardWords], tuple[int, ...]] = defaultdict(tuple)

    def add(self, run: int, alignment: Alignment) -> None:
        for ballot in _ballots(alignment):
            self._runs[ballot] += (run,)

    def places(self, majority: int) -> Iterator[Place]:
        carried = sorted(vote for vote in self._runs.items() if len(vote[1]) >= majority)
        return _joined(self.reference, carried, majority)


def _ballots(alignment: Alignment) -> Iterable[tuple[int, HeardWords]]:
    """Return a run's words in each slot where it differs. Word n is slot 2n + 1; 2n precedes it."""
    slots: dict[int, list[str]] = defaultdict(list)
    for error, i, j in each_error(alignment.operations):
        slots[2 * i + (error != INSERTION)] += alignment.hypothesis[j : j + (error != DELETION)]
    return zip(slots, map(tuple, slots.values()), strict=True)


def _joined(
    reference: list[str],
    carried: list[tuple[tuple[int, HeardWords], tuple[int, ...]]],
    majority: int,
) -> Iterator[Place]:
    """Join neighbouring slots into one place, as long as a majority agrees on all of it."""
    start = stop = -1
    heard: list[str] = []
    runs: frozenset[int] = frozenset()
    for (slot, words), voters in carried:
        if slot // 2 != stop or len(runs.intersection(voters)) < majority:
            if runs:
                yield Place(reference, slice(start, stop), tuple(heard), runs)
            start, heard, runs = slot // 2, [], frozenset(voters)
        stop, runs = (slot + 1) // 2, runs.intersection(voters)
        heard += words
    if runs:
        yield Place(reference, slice(start, stop), tuple(heard), runs)
