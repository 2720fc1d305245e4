"""Cutting long texts into pieces that are cheap to align exactly.

Every cut lies on a path with the fewest edits, so the pieces' edits always add up to the minimum.
Only the choice among equally short paths, the most hits, can be lost at a cut.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from rapidfuzz.distance import Levenshtein

from harness.align.sparse import Cut, sparse_cuts

# A substitution costs one more than a gap, and a gap more than all substitutions of a text. The
# cheapest path then has the fewest edits and, among those, the fewest substitutions, which is the
# most hits. Its cost is GAP * edits + substitutions.
GAP = 2**20
WEIGHTS = GAP, GAP, GAP + 1

EXACT_WORDS = 1000
"""A pair is not cut if one of its texts is this short."""

ANCHOR_HITS = 8
"""On Earnings-21, cuts in runs this long never lost a hit; cuts in runs of 3 did."""

MAX_CELLS = 2**28
"""The largest table that is solved whole, about 16,000 words on each side."""

_PATH_SPEED = 8
"""So much quicker is any shortest path through a table found than the one with the most hits."""

Piece = tuple[str, str]


def cut(reference: str, hypothesis: str) -> list[Piece]:
    """Return the two texts as pairs of pieces, in order."""
    if min(len(reference), len(hypothesis)) <= EXACT_WORDS and _fits((reference, hypothesis)):
        return [(reference, hypothesis)]
    # Checking guessed cuts takes a quarter of the time that finding a shortest path does.
    passages = list(_shared_passages(reference, hypothesis, ANCHOR_HITS))
    guessed = _cut_again(_split(reference, hypothesis, passages))
    cells = sum(len(said) * len(heard) for said, heard in guessed)
    edits = None
    if cells * _PATH_SPEED <= len(reference) * len(hypothesis) and all(map(_fits, guessed)):
        if not passages:
            return guessed
        edits = _bound(guessed)
        if Levenshtein.distance(reference, hypothesis, score_cutoff=edits) == edits:
            return guessed
    path = _cuts_on_a_shortest_path(reference, hypothesis, edits)
    return _cut_again(_split(reference, hypothesis, path))


def _cut_again(pieces: list[Piece]) -> list[Piece]:
    """Cut the large pieces that can have few hits, at the best of those."""
    parts = []
    for piece in pieces:
        parts += _split(*piece, cuts) if (cuts := sparse_cuts(*piece)) else [piece]
    return parts


def long_distance(reference: str, hypothesis: str, passage: int = ANCHOR_HITS) -> int:
    """Return the fewest edits. rapidfuzz takes time in proportion to the bound that it is given."""
    bound = most_edits(reference, hypothesis, passage)
    return Levenshtein.distance(reference, hypothesis, score_cutoff=bound)


def most_edits(reference: str, hypothesis: str, passage: int) -> int:
    """Return the edits of a path through shared passages of this length: nearly the fewest."""
    return _bound(_split(reference, hypothesis, _shared_passages(reference, hypothesis, passage)))


def _shared_passages(reference: str, hypothesis: str, size: int) -> Iterator[Cut]:
    """Yield the middles of some passages that both texts have, in the same order."""
    i = j = 0  # Where the last one ended.
    start = size
    while start + size <= len(reference):
        # Looking little further than the reference has gone avoids a later use of the same phrase.
        # The longer nothing is found, the further the search reaches and the less often it tries.
        gap = start - i
        reach = j + gap + gap * gap // (32 * size) + size * 3 // 2
        found = hypothesis.find(reference[start : start + size], j, reach)
        if found < 0:
            start += size // 2 + gap // 16
            continue
        yield start + size // 2, found + size // 2
        i, j = start + size, found + size
        start = i + 3 * size


def _bound(pieces: list[Piece]) -> int:
    return sum(Levenshtein.distance(*p) if _fits(p) else max(map(len, p)) for p in pieces)


def _fits(piece: Piece) -> bool:
    return len(piece[0]) * len(piece[1]) <= MAX_CELLS


def _split(reference: str, hypothesis: str, cuts: Iterable[Cut]) -> list[Piece]:
    points = pairwise([(0, 0), *cuts, (len(reference), len(hypothesis))])
    return [(reference[a:next_a], hypothesis[b:next_b]) for (a, b), (next_a, next_b) in points]


def _cuts_on_a_shortest_path(reference: str, hypothesis: str, bound: int | None) -> Iterator[Cut]:
    path = Levenshtein.editops(reference, hypothesis, score_hint=bound)
    runs = [run for run in path.as_matching_blocks() if run.size >= ANCHOR_HITS]
    middles = [(run.a + run.size // 2, run.b + run.size // 2) for run in runs]
    for start, end in pairwise([(0, 0), *middles, (len(reference), len(hypothesis))]):
        if start != (0, 0):
            yield start
        # Unrelated text or a repetition loop has no runs of hits, so it is cut anywhere.
        if (end[0] - start[0]) * (end[1] - start[1]) > MAX_CELLS:
            edits = ((edit.src_pos, edit.dest_pos) for edit in islice(path, 0, None, EXACT_WORDS))
            yield from (point for point in edits if start < point < end)
