"""The alignment itself, word by word.

The counts are known first, and a path with D deletions and I insertions stays within D + I + 1
diagonals. So only that band of the table is filled, for many pieces at once.

Among the paths with the fewest edits and the most hits, the one whose substitutions look most
alike is taken. Where that still ties, words are paired as late as possible.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Postfix

from harness.align.edits import count_edits
from harness.align.pieces import EXACT_WORDS, Piece, cut
from harness.align.vocabulary import Vocabulary
from harness.transcripts.alignment import DELETION, HIT, INSERTION, SUBSTITUTION

Codes = NDArray[np.int64]

# A path's gain ranks it by edits, then hits, then likeness: each weight exceeds the sum of the
# next over the longest piece. A hit saves two gaps, a substitution one.
_LIKENESS = 16
_SUBSTITUTION_GAIN = 2**36
_HIT_GAIN = 2 * _SUBSTITUTION_GAIN + 2**20

_WIDE_BAND = 256
"""With so many gaps in a piece, as in a loop, its substitutions are not worth arranging."""

_BATCH_CELLS = 2**25
_PAIRINGS = np.uint8(ord(HIT)), np.uint8(ord(SUBSTITUTION))
_SWAP_SIDES = str.maketrans(DELETION + INSERTION, INSERTION + DELETION)


def trace(references: Sequence[Sequence[str]], hypotheses: Sequence[Sequence[str]]) -> list[str]:
    """Return the operations of each pair of word lists, as a string such as `==S=DI=`."""
    return trace_pairs(zip(references, hypotheses, strict=True))


def trace_pairs(pairs: Iterable[tuple[Iterable[str], Iterable[str]]]) -> list[str]:
    """Return the same for pairs that are read one by one, so that none has to be kept."""
    vocabulary = Vocabulary()
    pieces: list[Piece] = []
    sizes, last_hits = [], []
    for pair in pairs:
        said, heard = vocabulary.encode(pair)
        # Equal last words are always paired. A long pair stays whole, to be cut as for counting.
        hits = Postfix.similarity(said, heard) if len(said) <= EXACT_WORDS or said == heard else 0
        own = cut(said[: len(said) - hits], heard[: len(heard) - hits]) if said != heard else []
        pieces += own
        sizes.append(len(own))
        last_hits.append(hits)
    paths = iter(_trace_pieces(pieces, vocabulary.words))
    return [
        "".join(islice(paths, n)) + HIT * hits for n, hits in zip(sizes, last_hits, strict=True)
    ]


def _trace_pieces(pieces: list[Piece], words: list[str]) -> list[str]:
    # The shorter side gives the rows, which keeps the band no larger than the whole table.
    swapped = [len(reference) > len(hypothesis) for reference, hypothesis in pieces]
    rows = [piece[swap] for piece, swap in zip(pieces, swapped, strict=True)]
    columns = [piece[not swap] for piece, swap in zip(pieces, swapped, strict=True)]
    counts = count_edits(zip(rows, columns, strict=True), whole=True)
    skips = np.array([counts.deletions, counts.insertions], np.int64).reshape(2, -1)
    letters = _letter_sets(words)

    paths = [""] * len(pieces)
    for batch in _batches(counts.reference_words, (skips.sum(axis=0) + 1).tolist()):
        down, across = skips[:, batch]
        texts = [rows[n] for n in batch], [columns[n] for n in batch]
        moves = _fill(*texts, down, int((down + across).max()) + 1, letters)
        ends = np.array([len(text) for text in texts[0]])
        for n, path in zip(batch, _walk(moves, ends, across), strict=True):
            paths[n] = path.translate(_SWAP_SIDES) if swapped[n] else path
    return paths


def _letter_sets(words: list[str]) -> NDArray[np.uint64]:
    """Return each word's letters as bits. Likeness is the share of letters in both words."""
    bits = [sum({1 << ord(letter) % 64 for letter in word.lower()}) for word in words]
    return np.array([*bits, 1], np.uint64)  # The last serves the padding, whose code is -1.


def _batches(heights: Sequence[int], widths: Sequence[int]) -> Iterator[list[int]]:
    """Yield groups of pieces whose bands have a similar shape, so that little is padding."""
    shapes: dict[tuple[int, int], list[int]] = defaultdict(list)
    for n, (height, width) in enumerate(zip(heights, widths, strict=True)):
        shapes[height.bit_length(), width.bit_length()].append(n)
    for (height, width), members in shapes.items():
        size = max(1, _BATCH_CELLS >> (height + width))
        for start in range(0, len(members), size):
            yield members[start : start + size]


def _padded(texts: list[str], shifts: Codes | int, height: int) -> Codes:
    """Return one column of codes for each text, moved down by its shift, with -1 around it."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<i4")
    lengths = np.array([len(text) for text in texts])
    positions = np.arange(height)[:, None] - shifts
    inside = (positions >= 0) & (positions < lengths)
    return np.append(codes, -1)[np.where(inside, positions + lengths.cumsum() - lengths, -1)]


def _fill(
    rows: list[str], columns: list[str], down: Codes, width: int, letters: NDArray[np.uint64]
) -> NDArray[np.uint8]:
    """Return the best last move into each cell, indexed by row, diagonal and piece.

    Diagonal k of row i is column i + k - down.
    """
    height = max(map(len, rows))
    row_codes, column_codes = _padded(rows, 0, height), _padded(columns, down, height + width)
    row_letters, column_letters = letters[row_codes], letters[column_codes]
    moves = np.full((height + 1, width, len(rows)), ord(INSERTION), np.uint8)
    best = np.zeros((width + 1, len(rows)), np.int64)
    best[width] = -1  # Outside the band.
    for i in range(height):
        codes, likeness = column_codes[i : i + width], np.int64(0)
        if width < _WIDE_BAND:
            others = column_letters[i : i + width]
            shared = np.bitwise_count(others & row_letters[i]).astype(np.int64)
            likeness = _LIKENESS * shared // np.bitwise_count(others | row_letters[i])
        hit = codes == row_codes[i]
        gain = np.where(hit, _HIT_GAIN, _SUBSTITUTION_GAIN + likeness)
        paired = np.where(codes < 0, -1, best[:width] + gain)
        row = np.maximum.accumulate(np.maximum(paired, best[1:]), axis=0)
        move = moves[i + 1]
        move[row == best[1:]] = ord(DELETION)
        np.copyto(move, np.where(hit, *_PAIRINGS), where=(row == paired) & (codes >= 0))
        best[:width] = row
    return moves


def _walk(moves: NDArray[np.uint8], row: Codes, diagonal: Codes) -> list[str]:
    """Follow the moves of all pieces from their last cell back to their first."""
    pieces = np.arange(len(row))
    remaining = row + diagonal  # Each row takes a step, as does each insertion.
    steps = np.zeros((int(remaining.max()) + 1, len(row)), np.uint8)
    for step in range(len(steps) - 1):
        move = steps[-1 - step] = np.where(step < remaining, moves[row, diagonal, pieces], 0)
        row = row - ((move != ord(INSERTION)) & (move != 0))
        diagonal = diagonal + (move == ord(DELETION)) - (move == ord(INSERTION))
    joined = steps.T.tobytes().decode("ascii")
    size = len(steps)
    return [joined[start : start + size].lstrip("\0") for start in range(0, len(joined), size)]
