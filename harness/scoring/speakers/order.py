"""The order in which the headline rate reads words that the files give no single order.

Where people talk at once, or a file lists one speaker after the other, a wrong order would count
right words as errors. So up to three orders are tried, and the one with the fewest edits is kept:
by time, with overlapping turns interleaved as the output has them, and speaker by speaker.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from harness.align import count_errors
from harness.normalizers import Normalizer
from harness.scoring import speakers
from harness.scoring.speakers.mapping import cp_errors, excess
from harness.scoring.speakers.segments import (
    Words,
    by_speaker,
    in_time_order,
    is_timed,
    overlaps,
    plain,
    speaker_of,
    text_of,
    word_by_word,
)
from harness.transcripts.model import Segment, Transcripts

Sides = tuple[list[Segment], list[Segment]]

_CLEAR_LEAD = 100
"""Errors by which the order by speaker must win for interleaving not to be tried."""


def headline(references: Transcripts) -> str:
    """Return the name of the rate that suits these references."""
    if not references.segments:
        return "wer"
    if not any(references.texts):
        turns = (segment for row in references.segments for segment in row)
        return "der" if any(turn.speaker and is_timed(turn) for turn in turns) else "wer"
    return "overlap_wer" if any(map(overlaps, references.segments)) else "wer"


def in_best_order(
    references: Transcripts, outputs: Transcripts, normalizers: Sequence[Normalizer]
) -> tuple[Transcripts, Transcripts]:
    """Return both sides with the texts and segments of each row in the order that is scored."""
    if not references.segments:
        return references, outputs
    if headline(references) == "der":
        return references, replace(outputs, texts=references.texts)
    changed: dict[int, Sides] = {}
    for row in range(len(references)):
        said, heard = (in_time_order(side.segments_of(row)) for side in (references, outputs))
        if references.texts[row] and outputs.texts[row] and (_is_open(said) or _is_open(heard)):
            changed[row] = best_order(said, heard, normalizers[row].words, references.alternatives)
    if not changed:
        return references, outputs
    return (
        _with_rows(references, {row: sides[0] for row, sides in changed.items()}),
        _with_rows(outputs, {row: sides[1] for row, sides in changed.items()}),
    )


def best_order(
    reference: list[Segment], output: list[Segment], words: Words, alternatives: bool = False
) -> Sides:
    """Return the order of one recording's words that gives the fewest edits."""

    def readable(segments: list[Segment]) -> list[Segment]:
        return list(map(plain, segments)) if alternatives else segments

    def counted(said: list[Segment], heard: list[Segment]) -> tuple[int, Sides]:
        errors, _ = count_errors([(words(text_of(readable(said))), words(text_of(heard)))])
        return errors, (said, heard)

    heard = _by_time(output)
    tried = [counted(_by_time(reference), heard)]
    if tried[0][0] and len(by_speaker(output)) > 1 and not excess(reference, output, words):
        mapping = cp_errors(readable(reference), output, words).mapping
        tried.append(counted(*_by_mapping(reference, output, mapping)))
        if _is_listed_by_speaker(heard) and tried[1][0] + _CLEAR_LEAD < tried[0][0]:
            return tried[1][1]
    if overlaps(reference) and all(errors for errors, _ in tried):
        # It goes before the order by speaker, which would hide wrong speakers from WDER in a tie.
        tried.insert(1, counted(speakers.interleave(reference, text_of(heard), words), heard))
    return min(tried, key=lambda each: each[0])[1]


def _is_open(segments: Sequence[Segment]) -> bool:
    """Return whether speakers overlap, or are listed one after the other without times."""
    return overlaps(segments) if all(map(is_timed, segments)) else _is_listed_by_speaker(segments)


def _is_listed_by_speaker(segments: Sequence[Segment]) -> bool:
    return 1 < len(by_speaker(segments)) == sum(1 for _ in groupby(segments, speaker_of))


def _by_time(segments: list[Segment]) -> list[Segment]:
    if not overlaps(segments):
        return segments
    return in_time_order([piece for segment in segments for piece in word_by_word(segment)])


def _by_mapping(reference: list[Segment], output: list[Segment], mapping: dict[str, str]) -> Sides:
    """Return one speaker after the other on both sides, those without a partner last."""
    said, heard = by_speaker(reference), by_speaker(output)
    return (
        [segment for name in dict.fromkeys([*mapping, *said]) for segment in said[name]],
        [segment for name in dict.fromkeys([*mapping.values(), *heard]) for segment in heard[name]],
    )


def _with_rows(side: Transcripts, rows: dict[int, list[Segment]]) -> Transcripts:
    return replace(
        side,
        texts=[text_of(rows[n]) if n in rows else text for n, text in enumerate(side.texts)],
        segments=[rows[n] if n in rows else side.segments_of(n) for n in range(len(side))],
    )
