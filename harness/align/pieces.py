"""Cutting long texts into pieces that are cheap to align exactly.

Every cut lies on a path with the fewest edits, so the pieces' edits always add up to the minimum.
Only the choice among equally short paths, the most hits, can be lost at a cut.
"""

from collections.abc import Iterator
from itertools import islice, pairwise

from rapidfuzz.distance import Levenshtein

EXACT_WORDS = 1000
"""A pair is not cut if one of its texts is this short."""

ANCHOR_HITS = 8
"""On Earnings-21, cuts in runs this long never lost a hit; cuts in runs of 3 did."""

MAX_CELLS = 2**28
"""The largest table that is solved whole, about 16,000 words on each side."""

Piece = tuple[str, str]


def is_whole(reference_length: int, hypothesis_length: int) -> bool:
    short = reference_length <= EXACT_WORDS or hypothesis_length <= EXACT_WORDS
    return short and reference_length * hypothesis_length <= MAX_CELLS


def edits_hint(reference: str, hypothesis: str) -> int:
    """A first guess at the edits, from which rapidfuzz widens its band until it is enough."""
    return abs(len(reference) - len(hypothesis)) + len(reference) // 8


def cut(reference: str, hypothesis: str) -> list[Piece]:
    """Pieces that join up to the two texts."""
    if is_whole(len(reference), len(hypothesis)):
        return [(reference, hypothesis)]
    path = Levenshtein.editops(reference, hypothesis, score_hint=edits_hint(reference, hypothesis))
    anchors = [
        (run.a + run.size // 2, run.b + run.size // 2)
        for run in path.as_matching_blocks()
        if run.size >= ANCHOR_HITS
    ]
    pieces = []
    for (a, b), (next_a, next_b) in pairwise([(0, 0), *anchors, (len(reference), len(hypothesis))]):
        piece = reference[a:next_a], hypothesis[b:next_b]
        if (next_a - a) * (next_b - b) <= MAX_CELLS:
            pieces.append(piece)
        else:
            pieces.extend(_cut_anywhere(*piece))
    return pieces


def _cut_anywhere(reference: str, hypothesis: str) -> Iterator[Piece]:
    """For huge texts without runs of hits: unrelated text, or a repetition loop."""
    path = Levenshtein.editops(reference, hypothesis)
    cuts = [(edit.src_pos, edit.dest_pos) for edit in islice(path, 0, None, EXACT_WORDS)]
    points = [(0, 0), *cuts, (len(reference), len(hypothesis))]
    for (a, b), (next_a, next_b) in pairwise(points):
        yield reference[a:next_a], hypothesis[b:next_b]
