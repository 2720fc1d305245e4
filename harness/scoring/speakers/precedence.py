"""Which words of a reference must come before which, where speakers overlap.

Each speaker's words keep their order, and a turn that ends before another starts comes first.
A word is known by its position in the reference. Turns lie in tracks, as few as there are people
who talk at once, so that the work does not grow with the number of speakers.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

State = tuple[int, ...]
"""How many words of each track have been used."""


class Turn(NamedTuple):
    track: int
    start: float
    end: float


class Precedence:
    def __init__(self, turns: Sequence[Turn], turn_of: Sequence[int]) -> None:
        """`turn_of` has each word's turn, and must itself be an allowed order."""
        self.turn_of = turn_of
        self.track_of = [turns[turn].track for turn in turn_of]
        self.streams: list[list[int]] = [[] for _ in range(max(self.track_of) + 1)]
        """Each track's words."""
        self._ranks = []
        for word, track in enumerate(self.track_of):
            self.streams[track].append(word)
            self._ranks.append(len(self.streams[track]))
        self._ended = dict(_ended_turns(turns, turn_of))
        self.start: State = (0,) * len(self.streams)
        self._floors, floor = {}, self.start
        for first, ended in self._ended.items():
            for last in ended:
                floor = self._through(floor, last)
            self._floors[turn_of[first]] = floor
        self._floor_sizes = {turn: sum(floor) for turn, floor in self._floors.items()}

    def after(self, state: State, word: int) -> State:
        """Return the state in which this word is used too, with all that must come before it."""
        return self._through(tuple(map(max, state, self._floors[self.turn_of[word]])), word)

    def words_before_turn(self, word: int) -> int:
        """Return how many words must come before this word's turn."""
        return self._floor_sizes[self.turn_of[word]]

    def earliest(self, places: dict[int, int]) -> list[int]:
        """Return each word's place, or else the latest of the words that must come before it."""
        found: list[int] = []
        latest, floor = [-1] * len(self.streams), -1
        for word, track in enumerate(self.track_of):
            if word in self._ended:
                floor = max([floor, *(found[last] for last in self._ended[word])])
                latest[track] = max(latest[track], floor)
            place = latest[track] = max(places.get(word, -1), latest[track])
            found.append(place)
        return found

    def _through(self, state: State, word: int) -> State:
        track = self.track_of[word]
        return *state[:track], self._ranks[word], *state[track + 1 :]


def _ended_turns(turns: Sequence[Turn], turn_of: Sequence[int]) -> Iterator[tuple[int, list[int]]]:
    """Yield each turn's first word, with the last words of the turns that have just ended."""
    lasts = dict(zip(turn_of, range(len(turn_of)), strict=True))
    firsts = dict(zip(reversed(turn_of), reversed(range(len(turn_of))), strict=True))
    going: list[tuple[float, int]] = []
    for first in sorted(firsts.values()):
        turn, ended = turn_of[first], []
        while going and going[0][0] <= turns[turn].start + 1e-6 and going[0][1] < first:
            ended.append(heappop(going)[1])
        heappush(going, (turns[turn].end, lasts[turn]))
        yield first, ended
