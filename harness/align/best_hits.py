"""The hits of the best alignment, from those rows of the table that can hold one.

A path costs its insertions less its hits. There is one cost for each diagonal of a band.
"""

import numpy as np
from numpy.typing import NDArray

from harness.align.arrays import code_points

_NEVER = 2**30

Costs = NDArray[np.int32]
"""An edit outweighs all the hits, which break ties."""
Hit = tuple[int, int]
"""The positions of two equal words."""


def best_hits(first: str, second: str, rows: list[int], band: range) -> list[Hit]:
    """Return the hits in order. Only the words of `first` at `rows` can be any.

    `band` holds the diagonals that the path may take, each as column minus row.
    """
    surplus, edit = len(second) - len(first), len(rows) + 1
    origin, width = -band.start, len(band)
    columns = np.pad(code_points([second]), (origin, width), constant_values=-1)
    inserted = np.arange(width, dtype=np.int32) * edit
    costs = np.full(width, _NEVER, np.int32)
    costs[origin] = 0
    after_hit, done = [], 0
    for row in rows:
        _advance(costs, row - done, inserted)
        equal = columns[row : row + width] == ord(first[row])
        after_hit.append(np.where(equal, costs - (edit + 1), _NEVER))
        _delete(costs, 1)
        np.minimum(costs, after_hit[-1], out=costs)
        done = row + 1
    _advance(costs, len(first) - done, inserted)

    hits, done, diagonal = [], len(first), origin + surplus
    cost = costs[diagonal]
    for row, own in zip(reversed(rows), reversed(after_hit), strict=True):
        reach = slice(diagonal + done - row)  # Beyond it, too few words are left to delete.
        arrived = own[reach] + np.maximum(inserted[diagonal] - inserted[reach], 0)
        if arrived[best := int(arrived.argmin())] == cost:
            hits.append((row, row + best - origin))
            done, diagonal, cost = row, best, own[best] + edit + 1
    return hits[::-1]


def _advance(costs: Costs, words: int, inserted: Costs) -> None:
    """Move the costs past words that match nothing."""
    _delete(costs, words)
    costs -= inserted
    np.minimum.accumulate(costs, out=costs)
    costs += inserted


def _delete(costs: Costs, words: int) -> None:
    """Let a path move down by up to so many diagonals, by deleting words that are lost anyway."""
    step = 1
    while words > 0 and step < len(costs):
        shift = min(step, words)
        costs[:-shift] = np.minimum(costs[:-shift], costs[shift:])
        words, step = words - shift, 2 * step
