"""What the measures ask of a list of segments."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, chain, pairwise, repeat
from math import inf

from rapidfuzz.distance import Levenshtein

from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Segment
from harness.transcripts.notation import first_reading, parse

Words = Callable[[str], list[str]]

UNNAMED = "(unnamed)"
"""The speaker of segments that name none."""


@contextmanager
def naming(source: str, recording: str) -> Iterator[None]:
    """Put the file and the recording before the message of a refusal."""
    try:
        yield
    except HarnessError as error:
        raise HarnessError(f"{source}, recording {recording!r}: {error}") from None


def speaker_of(segment: Segment) -> str:
    return segment.speaker or segment.channel or UNNAMED


def is_timed(segment: Segment) -> bool:
    return segment.start is not None and segment.end is not None


def span(segment: Segment) -> tuple[float, float]:
    """Return the start and end of a timed segment."""
    assert segment.start is not None and segment.end is not None
    return segment.start, segment.end


def in_time_order(segments: Sequence[Segment]) -> list[Segment]:
    """Return the segments by their start, or as they are if one has none."""
    if any(segment.start is None for segment in segments):
        return list(segments)
    return sorted(segments, key=lambda segment: segment.start or 0)


def by_speaker(segments: Iterable[Segment]) -> dict[str, list[Segment]]:
    """Return each speaker's segments. Speakers are in the order in which they first speak."""
    grouped: dict[str, list[Segment]] = {}
    for segment in segments:
        grouped.setdefault(speaker_of(segment), []).append(segment)
    return grouped


def text_of(segments: Iterable[Segment]) -> str:
    return " ".join(segment.text for segment in segments if segment.text)


def plain(segment: Segment) -> Segment:
    """Return the segment with the first of each of its alternatives, given in sclite's notation."""
    return segment._replace(text=" ".join(first_reading(parse(segment.text))))


def word_by_word(segment: Segment) -> list[Segment]:
    """Return a segment for each timed word, or the segment itself if its words have no times."""
    if not segment.words:
        return [segment]
    return list(map(Segment, *segment.words, repeat(speaker_of(segment))))


def overlaps(segments: Sequence[Segment], same_speaker: bool = False) -> bool:
    """Return whether two speakers say words at once, or with `same_speaker` any two segments."""
    spoken = [segment for segment in segments if segment.text]
    if not all(map(is_timed, spoken)):
        return False
    speaker, until = "", -inf
    for segment in in_time_order(spoken):
        start, end = span(segment)
        # An end that was computed as start plus duration can pass the next start by a hair.
        if start < until - 1e-6 and (same_speaker or speaker_of(segment) != speaker):
            return True
        if end > until:
            speaker, until = speaker_of(segment), end
    return False


def tokens_of(segments: Sequence[Segment], words: Words) -> list[list[str]]:
    """Return the normalized tokens of each segment.

    They are normalized as one text, so that a cut between "twenty" and "five" changes nothing.
    """
    return regroup(words(text_of(segments)), [words(segment.text) for segment in segments])


def regroup(tokens: list[str], groups: list[list[str]]) -> list[list[str]]:
    """Cut `tokens` at the places where `groups`, a similar text, is cut."""
    similar = list(chain.from_iterable(groups))
    if tokens == similar:
        return groups
    edits = Levenshtein.editops(similar, tokens, score_hint=len(groups))
    added = [edit.src_pos for edit in edits if edit.tag == "insert"]
    removed = [edit.src_pos for edit in edits if edit.tag == "delete"]
    cuts = [
        place + bisect_left(added, place) - bisect_left(removed, place)
        for place in accumulate(map(len, groups[:-1]))
    ]
    return [tokens[start:end] for start, end in pairwise([0, *cuts, len(tokens)])]
