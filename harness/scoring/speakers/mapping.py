"""The best one-to-one mapping of speakers, and cpWER, which counts the errors under it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from harness.align.vocabulary import Vocabulary
from harness.scoring.speakers.assignment import best_pairs
from harness.scoring.speakers.segments import Words, by_speaker, text_of
from harness.transcripts.model import Segment

MAX_SPEAKER_PAIRS = 50_000
"""The speakers of one recording's reference times those of its output."""
MAX_TOKENS = 250_000
"""On one side of one recording. That is about a day of speech."""


class Matched(NamedTuple):
    errors: int
    total: int
    """The reference's tokens."""
    mapping: dict[str, str]
    """The output's speaker for each speaker of the reference who has one."""


def excess(reference: Sequence[Segment], output: Sequence[Segment], words: Words) -> str:
    """Return what makes a recording too large to map its speakers, or "" if nothing does."""
    said, heard = len(by_speaker(reference)), len(by_speaker(output))
    if said * heard > MAX_SPEAKER_PAIRS:
        return (
            f"{said:,} speakers in the reference and {heard:,} in the output make more pairs than "
            f"the limit of {MAX_SPEAKER_PAIRS:,}. Check that the names are not those of segments."
        )
    texts = text_of(reference), text_of(output)
    if any(len(text) > MAX_TOKENS and len(words(text)) > MAX_TOKENS for text in texts):
        return f"more words than the limit of {MAX_TOKENS:,}. Split it into shorter recordings."
    return ""


def map_speakers(
    said: Iterable[str], heard: Iterable[str], gains: Sequence[Sequence[int]]
) -> tuple[dict[str, str], int]:
    """Return the best mapping and its gain. `gains` has a row for each speaker in `said`."""
    rows, columns, pairs = list(said), list(heard), best_pairs(gains)
    return {rows[i]: columns[j] for i, j in pairs}, sum(gains[i][j] for i, j in pairs)


def cp_errors(reference: Sequence[Segment], output: Sequence[Segment], words: Words) -> Matched:
    """Join each speaker's words, and return the fewest edits that any mapping allows."""
    vocabulary = Vocabulary()
    sides = by_speaker(reference), by_speaker(output)
    said, heard = (vocabulary.encode(words(text_of(s)) for s in side.values()) for side in sides)
    # A pair gains the errors that it saves over deleting one text and inserting the other.
    gains = [[len(a) + len(b) - Levenshtein.distance(a, b) for b in heard] for a in said]
    mapping, saved = map_speakers(*sides, gains)
    total = sum(map(len, said))
    return Matched(total + sum(map(len, heard)) - saved, total, mapping)
