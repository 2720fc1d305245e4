"""Counting edits with rapidfuzz.

A long pair becomes two strings of code points, which can be searched and cut. A short pair goes
in as its words, which rapidfuzz tells apart by their 64-bit hashes: that takes half the time.
"""

from collections.abc import Iterable, Sequence

from rapidfuzz.distance import Levenshtein

from harness.align.pieces import EXACT_WORDS, GAP, WEIGHTS, cut, long_distance
from harness.align.unheard import absorbed_pieces
from harness.align.vocabulary import Vocabulary
from harness.transcripts.alignment import UNHEARD
from harness.transcripts.counts import Tally

TokenPairs = Iterable[tuple[Sequence[str], Sequence[str]]]

# In characters. They affect the time alone.
LONG_TEXT = 2000
PASSAGE = 24


def count_edits(pairs: TokenPairs, whole: bool = False, marked: bool = False) -> Tally:
    """Return N, S, D and I of each pair. Long ones are cut unless they are to stay `whole`.

    `marked` says that `UNHEARD` in a reference is the mark, and no word.
    """
    distance, tally = Levenshtein.distance, Tally()
    lengths, substitutions, deletions, insertions = tally.columns
    for reference, hypothesis in pairs:
        said, heard = len(reference), len(hypothesis)
        unheard = marked and UNHEARD in reference
        if (said + heard <= EXACT_WORDS or whole) and not unheard:
            cost = distance(reference, hypothesis, weights=WEIGHTS)
        else:
            if unheard:
                pieces = list(absorbed_pieces(reference, hypothesis, Vocabulary()))
                said, heard = (sum(map(len, side)) for side in zip(*pieces, strict=True))
            else:
                pieces = cut(*Vocabulary().encode([reference, hypothesis]))
            cost = sum(distance(*piece, weights=WEIGHTS) for piece in pieces)
        substituted = cost % GAP
        deleted = (cost // GAP - substituted + said - heard) // 2  # D - I is said - heard.
        lengths.append(said)
        substitutions.append(substituted)
        deletions.append(deleted)
        insertions.append(deleted - said + heard)
    return tally


def count_errors(pairs: TokenPairs) -> tuple[int, int]:
    """Return S + D + I and N of all pairs, which is quicker than telling S, D and I apart."""
    distance, errors, length = Levenshtein.distance, 0, 0
    for reference, hypothesis in pairs:
        length += len(reference)
        if len(reference) <= EXACT_WORDS:
            errors += distance(reference, hypothesis)
        else:
            said, heard = Vocabulary().encode([reference, hypothesis])
            errors += long_distance(said, heard)
    return errors, length


def character_distances(references: list[str], hypotheses: list[str]) -> list[int]:
    """Return the fewest character edits of each pair."""
    if max(map(len, references), default=0) <= LONG_TEXT:
        return list(map(Levenshtein.distance, references, hypotheses))
    return [long_distance(*pair, PASSAGE) for pair in zip(references, hypotheses, strict=True)]
