"""Cutting two long texts that can have few hits, as an output in capitals or a loop has.

A path's edits are the first text's length, less its hits, plus its insertions. So the best path
inserts no more words than it must plus its hits, and only words near the diagonal can be hits.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import compress, count, pairwise

from harness import align

_LEAST_CELLS = 2**21
_MOST_ROWS = 0.2
"""With a smaller table, or a larger share of words that can match, solving it all is quicker."""
_MOST_BAND_CELLS = 2**24
_DIAGONAL_WORDS = 100

Cut = tuple[int, int]


def sparse_cuts(first: str, second: str) -> list[Cut]:
    """Return cuts on the path with the fewest edits and the most hits, or none if that is slow."""
    if len(first) * len(second) < _LEAST_CELLS:
        return []
    ours, theirs = Counter(first), Counter(second)
    shared = ours & theirs
    if sum(map(ours.__getitem__, shared)) <= sum(map(theirs.__getitem__, shared)):
        return _cuts(first, second, shared)
    return [(j, i) for i, j in _cuts(second, first, shared)]


def _cuts(first: str, second: str, shared: Counter[str]) -> list[Cut]:
    surplus, most_hits = len(second) - len(first), shared.total()
    band = range(min(0, surplus) - most_hits, max(0, surplus) + most_hits + 1)
    most_rows = min(_MOST_ROWS * len(first), _MOST_BAND_CELLS / len(band))
    if most_hits > most_rows:
        return []
    rows = [
        row
        for row in compress(count(), map(shared.__contains__, first))
        if second.find(first[row], max(0, row + band.start), row + band.stop) >= 0
    ]
    if len(rows) > most_rows:
        return []
    hits = align.best_hits.best_hits(first, second, rows, band) if rows else []
    return list(_cuts_through(hits, (len(first), len(second))))


def _cuts_through(hits: list[Cut], end: Cut) -> Iterator[Cut]:
    """Yield cuts at the hits, and between them along the diagonal, where all paths are equal."""
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *hits, end]):
        for n in range(1, min(next_i - i, next_j - j), _DIAGONAL_WORDS):
            yield i + n, j + n
        yield next_i, next_j
