"""Letting a place that the transcriber could not make out absorb what the output has there.

The mark becomes a few blanks that match no word. A blank costs one edit whether it takes a word
or not, so the shortest path with blanks is the shortest one on which they are free.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from rapidfuzz.distance import Levenshtein

from harness.align.pieces import GAP, WEIGHTS, cut
from harness.align.vocabulary import Vocabulary
from harness.transcripts.alignment import UNHEARD

ABSORBED_WORDS = 3
_SEARCHED_CELLS = 2**17
"""In a larger piece, a mark takes its words on any path with the fewest edits."""


def absorb(reference: Sequence[str], hypothesis: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the reference without its marks, and the output without the words that they absorb."""
    vocabulary = Vocabulary()
    said, heard = map(
        "".join, zip(*absorbed_pieces(reference, hypothesis, vocabulary), strict=True)
    )
    word = vocabulary.words.__getitem__
    return list(map(word, map(ord, said))), list(map(word, map(ord, heard)))


def absorbed_pieces(
    reference: Sequence[str], hypothesis: Sequence[str], vocabulary: Vocabulary
) -> Iterator[tuple[str, str]]:
    """Yield the encoded pieces of a pair, each without marks and absorbed words."""
    blank, said, heard = vocabulary.encode([[UNHEARD], reference, hypothesis])
    if blank in heard:  # An output may hold the very token, which must then be no hit.
        said, blank = said.replace(blank, other := vocabulary.encode([[""]])[0]), other
    for piece in cut(said.replace(blank, blank * ABSORBED_WORDS), heard):
        yield _absorbed(*piece, blank) if blank in piece[0] else piece


def _absorbed(said: str, heard: str, blank: str) -> tuple[str, str]:
    """Return both without blanks and their words, on a path with the fewest edits and most hits."""
    bare, kept = said.replace(blank, ""), _kept_on_any_path(said, heard, blank)
    is_small = len(said) * len(heard) <= _SEARCHED_CELLS
    if is_small and _rank(bare, kept, blank) != _rank(said, heard, blank):
        kept = _kept_on_the_best_path(said, heard, blank)
    return bare, kept


def _rank(said: str, heard: str, blank: str) -> int:
    """Return a cost that orders paths by their edits, with blanks free, and then by their hits."""
    edits, substitutions = divmod(Levenshtein.distance(said, heard, weights=WEIGHTS), GAP)
    hits = (len(said) + len(heard) - edits - substitutions) // 2
    return GAP * (edits - said.count(blank)) - hits


def _kept_on_the_best_path(said: str, heard: str, blank: str) -> str:
    """Try the places for each mark in turn, beginning where a shortest path has it."""
    kept = ""
    while blank in said:
        said, left, heard = _past_first_mark(said, heard, blank)
        kept += left
    return kept + heard


def _past_first_mark(said: str, heard: str, blank: str) -> tuple[str, str, str]:
    """Return the reference after its first mark, and the output before and after the mark."""
    at, rank = said.find(blank), partial(_rank, blank=blank)
    before, after, best = said[:at], said[at:].lstrip(blank), rank(said, heard)
    tags = [edit.tag for edit in Levenshtein.editops(said, heard) if edit.src_pos < at]
    guess = at + tags.count("insert") - tags.count("delete")
    found = []
    for start in sorted(range(len(heard) + 1), key=lambda n: abs(n - guess)):
        left = heard[:start]
        rest = best - rank(before, left)
        for right in (heard[start + n :] for n in range(len(said) - at - len(after) + 1)):
            if rank(after, right) == rest:
                # Better a place that lets no word become a hit from across the mark.
                if rank(before + after, left + right) == best:
                    return after, left, right
                found.append((after, left, right))
    return found[0]


def _kept_on_any_path(said: str, heard: str, blank: str) -> str:
    """Between two hits, blanks take the words that would otherwise be insertions."""
    kept, i, j = [], 0, 0
    for hits in Levenshtein.editops(said, heard).as_matching_blocks():
        missed, wrong = said[i : hits.a], heard[j : hits.b]
        blanks = missed.count(blank)
        taken = max(0, min(blanks, len(wrong) - len(missed) + blanks))
        start = missed.find(blank) if taken else 0
        kept += [wrong[:start], wrong[start + taken :], heard[hits.b : hits.b + hits.size]]
        i, j = hits.a + hits.size, hits.b + hits.size
    return "".join(kept)
