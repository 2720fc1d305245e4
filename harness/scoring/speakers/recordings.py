"""A run as whole recordings, which is what the speaker measures count."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from harness.scoring.alternatives import best_reference
from harness.scoring.run import Run
from harness.scoring.speakers.mapping import cp_errors
from harness.scoring.speakers.segments import (
    Words,
    by_speaker,
    in_time_order,
    is_timed,
    plain,
    regroup,
    speaker_of,
    text_of,
)
from harness.transcripts.model import RECORDING, Segment, Transcripts


class Recording(NamedTuple):
    name: str
    rows: list[int]
    reference: list[Segment]
    """In order of time, as is the output."""
    output: list[Segment]
    words: Words
    """The normalizer of its language."""


def recordings(run: Run) -> list[Recording]:
    """Return the rows that share a recording as one, and each other row on its own."""
    references, found = run.references, []
    names = references.fields.get(RECORDING) or [None] * len(references)
    grouped: dict[str, list[int]] = {}
    for row, (name, label) in enumerate(zip(names, references.labels, strict=True)):
        grouped.setdefault(label if name is None else str(name), []).append(row)
    for name, rows in grouped.items():
        # An output without times follows the order of the rows that it answers.
        rows.sort(
            key=lambda row: min((s.start or 0 for s in references.segments_of(row)), default=0)
        )
        said, heard = (_segments(side, rows) for side in (references, run.outputs))
        found.append(Recording(name, rows, said, heard, run.texts.normalizers[rows[0]].words))
    return found


def _segments(side: Transcripts, rows: list[int]) -> list[Segment]:
    segments = chain.from_iterable(map(side.segments_of, rows))
    return in_time_order([segment for segment in segments if segment.text or is_timed(segment)])


def has_speakers(side: Iterable[list[Segment]]) -> bool:
    """Return whether one side of some recordings names speakers, or has a channel for each."""
    spoken = [segments for segments in side if segments]
    return not spoken or any(
        any(segment.speaker for segment in segments) or len(by_speaker(segments)) > 1
        for segments in spoken
    )


def without_alternatives(recording: Recording) -> list[Segment]:
    """Return the reference with the alternatives that fit each speaker's partner best."""
    reference, heard, words = recording.reference, by_speaker(recording.output), recording.words
    mapping = cp_errors(list(map(plain, reference)), recording.output, words).mapping
    texts = {}
    for speaker, own in by_speaker(reference).items():
        partner = heard[mapping[speaker]] if speaker in mapping else recording.output
        chosen = best_reference(text_of(own), words(text_of(partner)), words)
        texts[speaker] = iter(regroup(chosen.split(), [plain(s).text.split() for s in own]))
    return [s._replace(text=" ".join(next(texts[speaker_of(s)]))) for s in reference]
