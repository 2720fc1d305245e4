"""The best path through many small tables at once.

The counts are known first, and a path with D deletions and I insertions stays within D + I + 1
diagonals. So only that band of each table is filled. Arrays are indexed by row, diagonal and
piece, and diagonal k of row i is column i + k - D.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from harness.align.arrays import Codes, code_points
from harness.transcripts.alignment import DELETION, HIT, INSERTION, SUBSTITUTION

Letters = NDArray[np.uint64]

_LIKENESS = 16
"""That of two words with the same letters."""
_WIDE_BAND = 256
"""With so many gaps in a piece, as in a loop, its substitutions are not worth arranging."""
_BLOCK_CELLS = 2**16
"""So few that a block stays in the processor's cache."""

# A cell's move is the sum of what holds for it. Pairing goes before deleting, then inserting.
_DELETES, _PAIRS, _IS_HIT, _START = 1, 2, 4, 8
_GAPS = INSERTION + DELETION
_OPERATIONS = f"{_GAPS}{SUBSTITUTION * 2}{_GAPS}{HIT * 2} "


def letter_sets(words: list[str]) -> Letters:
    """Return each word's letters as bits. Likeness is the share of letters in both words."""
    letters = code_points([" ", " ".join([*words, "@"]).lower()])  # The last serves the padding.
    spaces = letters == ord(" ")
    bits = (~spaces).astype(np.uint64) << (letters % 64).astype(np.uint64)
    return np.bitwise_or.reduceat(bits, np.flatnonzero(spaces))


def best_paths(
    rows: list[str], columns: list[str], down: Codes, across: Codes, letters: Letters
) -> list[str]:
    """Return the operations of each piece, given its number of deletions and of insertions."""
    heights = np.fromiter(map(len, rows), np.int64)
    height, width = int(heights.max()), int((down + across).max()) + 1
    said, heard = _padded(rows, 0, height), _padded(columns, down, height + width)
    moves = np.zeros((height + 1, width, len(rows)), np.uint8)
    moves[0, down, np.arange(len(rows))] = _START
    done = 1
    for block in _moves(said, heard, width, letters):
        moves[done : done + len(block)] = block
        done += len(block)
    return _walk(moves, heights, across)


def _padded(texts: list[str], shifts: Codes | int, height: int) -> NDArray[np.int32]:
    """Return one column of codes for each text, moved down by its shift, with -1 around it."""
    lengths = np.fromiter(map(len, texts), np.int64)
    codes = code_points(texts)
    starts = np.arange(len(texts)) * height + shifts - (lengths.cumsum() - lengths)
    padded = np.full(len(texts) * height, -1, np.int32)
    padded[np.repeat(starts, lengths) + np.arange(len(codes))] = codes
    return np.ascontiguousarray(padded.reshape(len(texts), height).T)


def _moves(
    said: NDArray[np.int32], heard: NDArray[np.int32], width: int, letters: Letters
) -> Iterator[NDArray[np.uint8]]:
    """Yield the best last move into each cell, for a block of rows at a time."""
    height, pieces = said.shape
    # A path's gain ranks it by edits, then hits, then likeness: each weight exceeds the sum of
    # the next over a whole piece. A hit saves two gaps, a substitution one.
    hit = _LIKENESS * height + 1
    edit = hit * (height + 1)
    integer = np.int32 if 3 * edit * height < 2**31 else np.int64

    def band(columns: NDArray[Any]) -> NDArray[Any]:
        return sliding_window_view(columns, width, axis=0).transpose(0, 2, 1)

    codes, paired = band(heard), band(np.where(heard < 0, -edit, edit).astype(integer))
    own_letters, other_letters = letters[said][:, None], band(letters[heard])
    size = max(1, min(height, _BLOCK_CELLS // (width * pieces)))
    best = np.zeros((size + 1, width + 1, pieces), integer)
    best[:, width] = -1  # Outside the band.
    for start in range(0, height, size):
        rows = slice(start, min(start + size, height))
        hits = codes[rows] == said[rows, None]
        gains = hits * integer(edit + hit) + paired[rows]
        if 1 < width < _WIDE_BAND:
            gains += _likeness(own_letters[rows], other_letters[rows])
        before, after = best[: len(gains)], best[1 : len(gains) + 1, :width]
        for gain, diagonal, above, row in zip(
            gains, before[:, :width], before[:, 1:], after, strict=True
        ):
            gain += diagonal
            np.maximum.accumulate(np.maximum(gain, above), out=row)
        flags = (after == before[:, 1:], _DELETES), (after == gains, _PAIRS), (hits, _IS_HIT)
        yield np.add.reduce([holds.view(np.uint8) * flag for holds, flag in flags], dtype=np.uint8)
        best[0, :width] = after[-1]


def _likeness(one: Letters, other: Letters) -> NDArray[np.int32]:
    shared = np.bitwise_count(one & other) * np.float32(_LIKENESS)
    return np.asarray(shared / np.bitwise_count(one | other), np.int32)


def _walk(moves: NDArray[np.uint8], rows: Codes, diagonals: Codes) -> list[str]:
    """Follow the moves of all pieces from their last cell back to their first."""
    _, width, pieces = moves.shape
    back = {INSERTION: 1, DELETION: width - 1, SUBSTITUTION: width, HIT: width, " ": 0}
    strides = np.array([back[operation] * pieces for operation in _OPERATIONS])
    cells = (rows * width + diagonals) * pieces + np.arange(pieces)
    # Each row takes a step, as does each insertion. Spaces fill the rest, and part the pieces.
    steps = np.empty((int((rows + diagonals).max()) + 1, pieces), np.uint8)
    for step in steps[::-1]:
        cells -= strides.take(moves.take(cells, out=step))
    return steps.T.tobytes().translate(_OPERATIONS.encode().ljust(256)).decode().split()
