"""WDER: of the words that the alignment pairs, those that went to the wrong speaker."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.scoring.run import Run
from harness.scoring.speakers.mapping import map_speakers
from harness.scoring.speakers.segments import Words, regroup, speaker_of
from harness.transcripts.alignment import DELETION, INSERTION
from harness.transcripts.model import Segment


class SpokenColumn(NamedTuple):
    """One column of the alignment, with the segment that each of its words comes from."""

    operation: str
    said: str
    heard: str
    said_in: Segment | None
    heard_in: Segment | None


class Attribution(NamedTuple):
    wrong: int
    paired: int
    """Hits and substitutions."""
    mapping: dict[str, str]
    together: Counter[tuple[str, str]]
    """The paired words of each speaker of the reference with each speaker of the output."""


def spoken_columns(run: Run, rows: Sequence[int]) -> Iterator[SpokenColumn]:
    """Yield the columns of these rows, as the headline rate aligns them."""
    references, outputs = run.texts.references, run.texts.outputs
    for batch in run.alignments(rows):
        for each in batch:
            words = run.texts.normalizers[each.row].words
            said = _sources(each.reference, references.segments_of(each.row), words)
            heard = _sources(each.hypothesis, outputs.segments_of(each.row), words)
            for operation, one, other in each.columns():
                said_in = None if operation == INSERTION else next(said, None)
                heard_in = None if operation == DELETION else next(heard, None)
                yield SpokenColumn(operation, one, other, said_in, heard_in)


def attribution(run: Run, rows: Sequence[int]) -> Attribution:
    """Return the counts of one recording, under the mapping that gets the most words right."""
    together = Counter(
        (speaker_of(column.said_in), speaker_of(column.heard_in))
        for column in spoken_columns(run, rows)
        if column.said_in and column.heard_in
    )
    said, heard = (dict.fromkeys(pair[side] for pair in together) for side in (0, 1))
    mapping, right = map_speakers(said, heard, [[together[a, b] for b in heard] for a in said])
    return Attribution(together.total() - right, together.total(), mapping, together)


def _sources(tokens: list[str], segments: list[Segment], words: Words) -> Iterator[Segment]:
    groups = regroup(tokens, [words(segment.text) for segment in segments]) if segments else []
    return (segment for segment, group in zip(segments, groups, strict=True) for _ in group)
