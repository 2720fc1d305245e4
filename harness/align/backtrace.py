"""The alignment itself, word by word.

Among the paths with the fewest edits and the most hits, the one whose substitutions look most
alike is taken. Where that still ties, words are paired as late as possible.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
from rapidfuzz.distance import Postfix

from harness.align.band import best_paths, letter_sets
from harness.align.edits import count_edits
from harness.align.pieces import EXACT_WORDS, Piece, cut
from harness.align.vocabulary import Vocabulary
from harness.transcripts.alignment import DELETION, HIT, INSERTION

_BATCH_CELLS = 2**25
_SWAP_SIDES = str.maketrans(DELETION + INSERTION, INSERTION + DELETION)


def trace(references: Iterable[Iterable[str]], hypotheses: Iterable[Iterable[str]]) -> list[str]:
    """Return the operations of each pair of word lists, as a string such as `==S=DI=`."""
    vocabulary = Vocabulary()
    said, heard = vocabulary.encode(references), vocabulary.encode(hypotheses)
    return trace_encoded(said, heard, vocabulary.words)


def trace_encoded(references: list[str], hypotheses: list[str], words: list[str]) -> list[str]:
    """Return the same for texts whose code points stand for `words`."""
    pieces: list[Piece] = []
    sizes, last_hits = [], []
    for said, heard in zip(references, hypotheses, strict=True):
        # Equal last words are always paired. A long pair stays whole, to be cut as for counting.
        hits = Postfix.similarity(said, heard) if len(said) <= EXACT_WORDS or said == heard else 0
        own = cut(said[: len(said) - hits], heard[: len(heard) - hits]) if said != heard else []
        pieces += own
        sizes.append(len(own))
        last_hits.append(hits)
    paths = iter(_trace_pieces(pieces, words))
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
    letters = letter_sets(words)

    paths = [""] * len(pieces)
    for batch in _batches(counts.reference_words, (skips.sum(axis=0) + 1).tolist()):
        down, across = skips[:, batch]
        texts = [rows[n] for n in batch], [columns[n] for n in batch]
        for n, path in zip(batch, best_paths(*texts, down, across, letters), strict=True):
            paths[n] = path.translate(_SWAP_SIDES) if swapped[n] else path
    return paths


def _batches(heights: Sequence[int], widths: Sequence[int]) -> Iterator[list[int]]:
    """Yield groups of pieces whose bands have a similar shape, so that little is padding."""
    shapes: dict[tuple[int, int], list[int]] = defaultdict(list)
    for n, (height, width) in enumerate(zip(heights, widths, strict=True)):
        if height or width > 1:  # A cut can leave a piece without words.
            shapes[height.bit_length(), width.bit_length()].append(n)
    for (height, width), members in shapes.items():
        size = max(1, _BATCH_CELLS >> (height + width))
        for start in range(0, len(members), size):
            yield members[start : start + size]
