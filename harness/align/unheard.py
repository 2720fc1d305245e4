"""Letting a place that the transcriber could not make out absorb what the output has there.

The mark becomes a few blanks that match no word. A blank costs one edit whether it takes a word
or not, so the shortest path with blanks is the shortest one on which they are free.
"""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from harness.align.pieces import cut
from harness.align.vocabulary import Vocabulary
from harness.transcripts.alignment import UNHEARD

ABSORBED_WORDS = 3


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
    """Between two hits, blanks take the words that would otherwise be insertions."""
    kept, i, j = [], 0, 0
    for hits in Levenshtein.editops(said, heard).as_matching_blocks():
        missed, wrong = said[i : hits.a], heard[j : hits.b]
        blanks = missed.count(blank)
        taken = max(0, min(blanks, len(wrong) - len(missed) + blanks))
        start = missed.find(blank) if taken else 0
        kept += [wrong[:start], wrong[start + taken :], heard[hits.b : hits.b + hits.size]]
        i, j = hits.a + hits.size, hits.b + hits.size
    return said.replace(blank, ""), "".join(kept)
