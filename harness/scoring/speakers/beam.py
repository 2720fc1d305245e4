"""The edit distance between an output and any interleaving of several speakers' words.

A state says how many words of each speaker have been used, and has a row of the usual table. There
are too many states once three people talk at once, so after each word only the best ones stay, and
their rows cover only the output near the best one's place.
"""

from itertools import islice
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_BEAM = 24
_MOST_STEPS = 3 * _BEAM
_WIDTH = 64
_LOST = 16
"""After this many errors without three hits in a row, the search returns to the expected place."""

# A cell is one number, so that a minimum carries along where it came from. Its digits are the
# edits less the cell's column, the changes of speaker, the step, and the column before the step.
_STEP = _WIDTH
_CHANGE = 2**16
_EDIT = 2**40

Ints = NDArray[np.int64]
State = tuple[int, ...]


class Slot(NamedTuple):
    """A word as a number, with the start and end of its turn."""

    word: int
    start: float
    end: float


class _Level(NamedTuple):
    """The steps by which one more word was used."""

    parents: Ints
    speakers: Ints
    origins: NDArray[np.uint16]
    """The last two digits of each cell of each state."""


def search(streams: list[list[Slot]], heard: list[int], expected: list[int]) -> list[int]:
    """Return the speaker of each word of the best order found.

    `expected` has a rough place in the output for each number of words used.
    """
    # A last word that never starts saves testing for the end of a stream.
    starts = [[slot.start for slot in stream] + [inf] for stream in streams]
    ends = [[slot.end for slot in stream] + [inf] for stream in streams]
    output = np.array([0, *heard])
    states: list[State] = [(0,) * len(streams)]
    cells = np.zeros((1, 1), np.int64)
    levels = [_Level(cells[0], cells[0], cells.astype(np.uint16))]
    low = place = edits = errors_since = hits_in_a_row = 0
    for expected_place in expected:
        possible = ((n, s) for n, used in enumerate(states) for s in _may_speak(used, starts, ends))
        steps = list(islice(possible, _MOST_STEPS))
        shift = max((place if errors_since < _LOST else expected_place) - _WIDTH // 2 - low, 0)
        low += shift
        said = np.array([streams[speaker][states[n][speaker]].word for n, speaker in steps])
        hits = said[:, None] == output[low : low + _WIDTH]
        parents, speakers = np.array(steps).T
        rows = _next_rows(cells[parents], levels[-1].speakers, speakers, shift, hits)
        states, cells = _best_states([_after(states[n], speaker) for n, speaker in steps], rows)
        levels.append(_Level(parents, speakers, (cells % _CHANGE).astype(np.uint16)))
        best = (cells[0] // _EDIT + np.arange(low, low + cells.shape[1])).tolist()
        hits_in_a_row = hits_in_a_row + 1 if min(best) == edits else 0
        errors_since = 0 if hits_in_a_row >= 3 else errors_since + (not hits_in_a_row)
        edits = min(best)
        place = low + best.index(edits)
    return _walk_back(levels[1:], cells.shape[1] - 1)


def _may_speak(used: State, starts: list[list[float]], ends: list[list[float]]) -> list[int]:
    """Return the speakers whose next turn starts before any unfinished turn has ended."""
    first_end = min(map(list.__getitem__, ends, used))
    return [
        speaker
        for speaker, n in enumerate(used)
        if starts[speaker][n] < first_end or ends[speaker][n] == first_end
    ]


def _after(used: State, speaker: int) -> State:
    return *used[:speaker], used[speaker] + 1, *used[speaker + 1 :]


def _next_rows(
    rows: Ints, last_speakers: Ints, speakers: Ints, shift: int, hits: NDArray[np.bool_]
) -> Ints:
    """Return each step's row, in a window that starts `shift` columns later."""
    # An insertion repeats the cell on its left, and so does the window's growth.
    columns = np.minimum(np.arange(shift - 1, shift + hits.shape[1]), rows.shape[1] - 1)
    before = rows[:, columns]
    origins = before % _CHANGE
    changes = last_speakers[origins // _STEP] != speakers[:, None]
    before += _CHANGE * changes - origins + _STEP * np.arange(len(rows))[:, None] + columns
    if not shift:
        before[:, 0] = before[:, 1] + 2 * _EDIT
    deleted, paired = before[:, 1:] + _EDIT, before[:, :-1] - _EDIT * hits
    return np.minimum.accumulate(np.minimum(deleted, paired), axis=1)


def _best_states(reached: list[State], rows: Ints) -> tuple[list[State], Ints]:
    """Return the best distinct states, best first, each with the least of its steps' rows."""
    if len(reached) == 1:
        return reached, rows
    order = sorted(range(len(reached)), key=reached.__getitem__)
    firsts = [n for n, step in enumerate(order) if not n or reached[step] != reached[order[n - 1]]]
    merged = np.minimum.reduceat(rows[order], firsts)
    lowest = (merged + _EDIT * np.arange(rows.shape[1])).min(axis=1)
    kept = lowest.argsort()[:_BEAM]
    return [reached[order[firsts[n]]] for n in kept.tolist()], merged[kept]


def _walk_back(levels: list[_Level], column: int) -> list[int]:
    speakers, state = [], 0
    for level in reversed(levels):
        step, column = divmod(int(level.origins[state, column]), _STEP)
        speakers.append(int(level.speakers[step]))
        state = level.parents[step]
    return speakers[::-1]
