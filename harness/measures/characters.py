"""Character error rate: the edit distance between the normalized texts."""

from array import array

from rapidfuzz.distance import Levenshtein

from harness.align import long_distance
from harness.measures.measure import Columns
from harness.normalizers import join_words
from harness.scoring.batches import Words, batches
from harness.scoring.run import Run

# In characters. They affect the time alone.
_LONG = 2000
_PASSAGE = 24


def character_errors(references: list[str], outputs: list[str], words: Words) -> tuple[int, int]:
    """Return the errors and the reference characters of plain texts."""
    errors, lengths = _columns(references, outputs, words)
    return sum(errors), sum(lengths)


def direct(run: Run) -> Columns:
    return _columns(run.scored_references, run.outputs.texts, run.words)


def _columns(references: list[str], outputs: list[str], words: Words) -> Columns:
    join = " ".join if words is str.split else join_words  # Under `none`, spaces are the writer's.
    errors, lengths = array("q"), array("q")
    for rows in batches(references, outputs):
        said, heard = (list(map(join, map(words, side[rows]))) for side in (references, outputs))
        errors.extend(map(_distance, said, heard))
        lengths.extend(map(len, said))
    return errors, lengths


def _distance(said: str, heard: str) -> int:
    if len(said) > _LONG:
        return long_distance(said, heard, _PASSAGE)
    return Levenshtein.distance(said, heard)
