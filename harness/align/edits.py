"""Counting edits with rapidfuzz.

A long pair becomes two strings of code points, which can be searched and cut. A short pair goes
in as its words, which rapidfuzz tells apart by their 64-bit hashes: that takes half the time.
"""

from collections.abc import Iterable, Sequence

from rapidfuzz.distance import Levenshtein

from harness.align.pieces import EXACT_WORDS, cut, long_distance
from harness.align.vocabulary import Vocabulary
from harness.transcripts.counts import Tally

WordLists = Iterable[Sequence[str]]

# A substitution costs one more than a gap, and a gap more than all substitutions of a text. The
# cheapest path then has the fewest edits and, among those, the fewest substitutions, which is the
# most hits. Its cost is GAP * edits + substitutions.
GAP = 2**20
_WEIGHTS = GAP, GAP, GAP + 1


def count_edits(references: WordLists, hypotheses: WordLists, whole: bool = False) -> Tally:
    """Return N, S, D and I of each pair. Long ones are cut unless they are to stay `whole`."""
    distance, tally = Levenshtein.distance, Tally()
    lengths, substitutions, deletions, insertions = tally.columns
    for reference, hypothesis in zip(references, hypotheses, strict=True):
        said, heard = len(reference), len(hypothesis)
        if said + heard <= EXACT_WORDS or whole:
            cost = distance(reference, hypothesis, weights=_WEIGHTS)
        else:
            pieces = cut(*Vocabulary().encode([reference, hypothesis]))
            cost = sum(distance(*piece, weights=_WEIGHTS) for piece in pieces)
        substituted = cost % GAP
        deleted = (cost // GAP - substituted + said - heard) // 2  # D - I is said - heard.
        lengths.append(said)
        substitutions.append(substituted)
        deletions.append(deleted)
        insertions.append(deleted - said + heard)
    return tally


def count_errors(references: WordLists, hypotheses: WordLists) -> tuple[int, int]:
    """Return S + D + I and N of all pairs, which is quicker than telling S, D and I apart."""
    distance, errors, length = Levenshtein.distance, 0, 0
    for reference, hypothesis in zip(references, hypotheses, strict=True):
        length += len(reference)
        if len(reference) <= EXACT_WORDS:
            errors += distance(reference, hypothesis)
        else:
            said, heard = Vocabulary().encode([reference, hypothesis])
            errors += long_distance(said, heard)
    return errors, length
