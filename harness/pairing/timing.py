"""Give each word of a ctm to the reference segment that it was spoken in, as sclite does."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

from harness.formats.recording import SpokenWord, joined, turns, words_of
from harness.formats.table import SEGMENTS, Table
from harness.pairing.ids import match_ids
from harness.transcripts.model import (
    CHANNEL,
    RECORDING,
    SPAN,
    Segment,
    Transcripts,
)


class _Slot(NamedTuple):
    """Where a reference or an ignored region lies."""

    start: float
    end: float
    id: str | None
    """`None` for an ignored region."""


def assign_words(ctm: Table, references: Transcripts) -> Table:
    """Return a row for each segment of each recording in the ctm, if the references have times."""
    recordings = _segments(references)
    heard: dict[str, list[int]] = defaultdict(list)
    for row, name in enumerate(ctm.columns[RECORDING]):
        heard[name].append(row)
    heard_rows = list(heard.values())
    matches = match_ids(list(recordings), list(heard), caseless=True)
    if all(match is None for match in matches):
        return ctm

    rows: list[tuple[int, str, list[Segment]]] = []
    unused = set(range(len(ctm)))
    for channels, match in zip(recordings.values(), matches, strict=True):
        if match is None:
            continue  # The segments stay missing: an absent recording is not a silent one.
        by_channel = defaultdict(list)
        for row in heard_rows[match]:
            by_channel[_channel(ctm.columns[CHANNEL][row])].append(row)
        if len(channels) == len(by_channel) == 1 and {*channels, *by_channel} != {"a", "b"}:
            by_channel = defaultdict(list, dict.fromkeys(channels, heard_rows[match]))
        for channel, segments in channels.items():
            words = [w for row in by_channel[channel] for w in words_of(ctm.columns[SEGMENTS][row])]
            rows += [(heard_rows[match][0], *row) for row in _fill(segments, words)]
            unused.difference_update(by_channel[channel])
    # What fits no segment is left for pairing to refuse as extra.
    named, numbered = ctm.columns[RECORDING], ctm.columns[CHANNEL]
    rows += [(n, f"{named[n]} channel {numbered[n]}", []) for n in sorted(unused)]
    places, ids, cut = map(list, zip(*rows, strict=True))
    spans = current_spans(references)
    columns = {"id": ids, "text": list(map(joined, cut)), SEGMENTS: cut}
    columns[SPAN] = [spans.get(key, "") for key in ids]
    return replace(ctm.take(places), columns=columns, sclite=False)


def current_spans(references: Transcripts) -> dict[str, str]:
    """Return each reference's times by id, to tell whether a stored ctm was cut by the same."""
    spans: dict[str, str] = {}
    for channels in _segments(references).values():
        for channel, segments in channels.items():
            ignored = sorted((float(s.start), float(s.end)) for s in segments if s.id is None)
            digest = f"{crc32(repr((channel, ignored)).encode()):08x}"
            spans |= {s.id: f"{s.start:.3f}-{s.end:.3f}/{digest}" for s in segments if s.id}
    return spans


def _channel(name: object) -> str:
    folded = str(name).casefold()
    return {"1": "a", "2": "b"}.get(folded, folded)


def _segments(references: Transcripts) -> dict[str, dict[str, list[_Slot]]]:
    """Return the references' places by recording and channel, or none if any lacks times."""
    recordings: dict[str, dict[str, list[_Slot]]] = defaultdict(lambda: defaultdict(list))
    labels = references.labels
    for row, name in enumerate(references.fields.get(RECORDING, ())):
        _, start, end, _, channel, _ = references.own_segment(row)
        if name is None or start is None or end is None:
            return {}
        recordings[str(name)][_channel(channel)].append(_Slot(start, end, labels[row]))
    for region in references.ignored if recordings else ():
        segment = _Slot(region.start, region.end, None)
        recordings[region.recording][_channel(region.channel)].append(segment)
    return recordings


def _fill(segments: list[_Slot], words: list[SpokenWord]) -> Iterator[tuple[str, list[Segment]]]:
    """Give each word to the first segment that ends after its middle, or else to the last."""
    segments = sorted(segments, key=lambda segment: segment.start)
    ends = list(accumulate((segment.end for segment in segments), max))
    ignored = [segment for segment in segments if segment.id is None]
    ignored_starts = [segment.start for segment in ignored]
    ignored_ends = list(accumulate((segment.end for segment in ignored), max))
    found: list[list[SpokenWord]] = [[] for _ in segments]
    for word in words:
        middle = round(((word[1] or 0) + (word[2] or 0)) / 2, 6)
        before = bisect_right(ignored_starts, middle)
        if not before or ignored_ends[before - 1] <= middle:
            found[min(bisect_right(ends, middle), len(ends) - 1)].append(word)
    for segment, spoken in zip(segments, found, strict=True):
        if segment.id is not None:
            yield segment.id, turns(spoken)
