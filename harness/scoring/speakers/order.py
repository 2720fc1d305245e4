"""The order in which the headline rate reads words that the files give no single order.

Where people talk at once, or a file lists one speaker after the other, a wrong order would count
right words as errors. So several orders are tried, and the one with the fewest edits is kept: by
time, with overlapping turns interleaved as the output has them, and speaker by speaker.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from harness.align import count_errors
from harness.normalizers import Normalizer
from harness.scoring import speakers
from harness.scoring.speakers.mapping import cp_errors, excess
from harness.scoring.speakers.segments import (
    Words,
    by_speaker,
    in_time_order,
    is_timed,
    naming,
    overlaps,
    plain,
    speaker_of,
    text_of,
    word_by_word,
)
from harness.transcripts.model import Segment, Transcripts

Sides = tuple[list[Segment], list[Segment]]

_LONG_SEGMENT = 50
"""Words, on average, in segments that seem to span several turns."""
_CLEAR_LEAD = 100
"""If an order by speaker saves this many errors with such segments, no interleaving is tried."""


class _Order(NamedTuple):
    errors: int
    length: int
    sides: Sides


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
    if headline(references) == "der":
        return references, replace(outputs, texts=references.texts)
    changed: dict[int, Sides] = {}
    for row in range(len(references)):
        said, heard = (in_time_order(side.segments_of(row)) for side in (references, outputs))
        if references.texts[row] and outputs.texts[row] and _is_open(said, heard):
            with naming(references.source, references.labels[row]):
                words = normalizers[row].words
                changed[row] = best_order(said, heard, words, references.alternatives)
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

    def counted(sides: Sides) -> _Order:
        said, heard = (words(text_of(each)) for each in (readable(sides[0]), sides[1]))
        return _Order(*count_errors([(said, heard)]), sides)

    heard = _by_time(output)
    by_time = counted((_by_time(reference), heard))
    partners = _partners(readable(reference), output, words)
    grouped = [counted(_by_speaker(reference, output, each)) for each in partners]
    # In any other order, equal words of two speakers may change places, which WDER would count.
    if grouped and not grouped[-1].errors:
        return grouped[-1].sides
    lead = by_time.errors - min((each.errors for each in grouped), default=by_time.errors)
    is_long = by_time.length > _LONG_SEGMENT * min(len(reference), len(heard))
    tried = [by_time]
    if by_time.errors and overlaps(reference) and not (is_long and lead > _CLEAR_LEAD):
        tried.append(counted((speakers.interleave(reference, text_of(heard), words), heard)))
    return min([*tried, *grouped], key=lambda each: each.errors).sides


def _is_open(reference: list[Segment], output: list[Segment]) -> bool:
    """Return whether speakers overlap, or are listed one after the other without times."""
    return (
        overlaps(reference)
        # The output's speakers may be wrong, so its segments count whoever has them.
        or overlaps(output, same_speaker=len(by_speaker(reference)) > 1)
        or any(map(_is_listed_by_speaker, (reference, output)))
    )


def _is_listed_by_speaker(segments: list[Segment]) -> bool:
    turns = sum(1 for _ in groupby(segments, speaker_of))
    return 1 < len(by_speaker(segments)) == turns and not all(map(is_timed, segments))


def _by_time(segments: list[Segment]) -> list[Segment]:
    if not any(segment.words for segment in segments) or not overlaps(segments):
        return segments
    return in_time_order([piece for segment in segments for piece in word_by_word(segment)])


def _partners(reference: list[Segment], output: list[Segment], words: Words) -> Iterator[list[str]]:
    """Yield ways to give each segment of the output a speaker of the reference, or "" for none."""
    said = by_speaker(reference)
    if len(said) < 2 or len(output) < 2 or excess(reference, output, words):
        return
    # Going by the words alone keeps wrong speakers from costing anything.
    phrases = {name: set(pairwise(words(text_of(own)))) for name, own in said.items()}
    by_words = [
        max(phrases, key=lambda name: len(phrases[name] & own))
        for own in (set(pairwise(words(segment.text))) for segment in output)
    ]
    yield by_words
    partners = {
        theirs: ours for ours, theirs in cp_errors(reference, output, words).mapping.items()
    }
    if (by_names := [partners.get(speaker_of(segment), "") for segment in output]) != by_words:
        yield by_names


def _by_speaker(reference: list[Segment], output: list[Segment], partners: list[str]) -> Sides:
    """Return one speaker after the other on both sides, those without a partner last."""
    said = by_speaker(reference)
    heard: dict[str, list[Segment]] = {name: [] for name in [*said, ""]}
    for segment, partner in zip(output, partners, strict=True):
        heard[partner].append(segment)
    return (
        [segment for name in sorted(said, key=lambda x: not heard[x]) for segment in said[name]],
        [segment for own in heard.values() for segment in own],
    )


def _with_rows(side: Transcripts, rows: dict[int, list[Segment]]) -> Transcripts:
    return replace(
        side,
        texts=[text_of(rows[n]) if n in rows else text for n, text in enumerate(side.texts)],
        segments=[rows[n] if n in rows else side.segments_of(n) for n in range(len(side))],
    )
