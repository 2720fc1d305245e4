"""Cut the output of a whole recording to fit references that are its segments."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple
from zlib import crc32

from rapidfuzz.distance import Levenshtein

from harness.formats.recording import SpokenWord, joined, one_turn, turns, words_of
from harness.formats.table import SEGMENTS, Table
from harness.pairing.ids import match_ids
from harness.pairing.regions import inside, middle, same_channel
from harness.pairing.wholes import speakers_overlap
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import CHANNEL, RECORDING, SPAN, Region, Segment, Transcripts


class _Slot(NamedTuple):
    """Where a reference or an ignored region lies."""

    start: float
    end: float
    row: int | None
    """`None` for an ignored region."""


def cut_by_times(ctm: Table, references: Transcripts) -> Table:
    """Return a row for each segment of each recording in a ctm, as sclite assigns its words."""
    recordings = _slots(references)
    heard: dict[str, list[int]] = defaultdict(list)
    for row, name in enumerate(ctm.columns[RECORDING]):
        heard[name].append(row)
    heard_rows = list(heard.values())
    matches = match_ids(list(recordings), list(heard), caseless=True)
    if all(match is None for match in matches):
        return ctm
    _check_no_overlap(references)

    rows: list[tuple[int, str, list[Segment]]] = []
    unused, labels = set(range(len(ctm))), references.labels
    for channels, match in zip(recordings.values(), matches, strict=True):
        if match is None:
            continue  # The segments stay missing: an absent recording is not a silent one.
        by_channel = defaultdict(list)
        for row in heard_rows[match]:
            by_channel[same_channel(ctm.columns[CHANNEL][row])].append(row)
        if len(channels) == len(by_channel) == 1 and {*channels, *by_channel} != {"a", "b"}:
            by_channel = defaultdict(list, dict.fromkeys(channels, heard_rows[match]))
        for channel, slots in channels.items():
            words = [w for row in by_channel[channel] for w in words_of(ctm.columns[SEGMENTS][row])]
            rows += [(heard_rows[match][0], labels[n], turns(x)) for n, x in _fill(slots, words)]
            unused.difference_update(by_channel[channel])
    # What fits no segment is left for pairing to refuse as extra.
    named, numbered = ctm.columns[RECORDING], ctm.columns[CHANNEL]
    rows += [(n, f"{named[n]} channel {numbered[n]}", []) for n in sorted(unused)]
    places, ids, cut = map(list, zip(*rows, strict=True))
    spans = current_spans(references)
    columns = {"id": ids, "text": list(map(joined, cut)), SEGMENTS: cut}
    columns[SPAN] = [spans.get(key, "") for key in ids]
    return replace(ctm.take(places), columns=columns, sclite=False)


def cut_by_words(outputs: Transcripts, references: Transcripts) -> Transcripts:
    """Return whole recordings cut where their words align with the ends of the references.

    Stored references cannot be joined to fit an output, and its times may be rough or absent.
    """
    recordings = _slots(references)
    matches = match_ids(list(recordings), outputs.labels, caseless=True)
    if all(match is None for match in matches):
        return outputs
    _check_no_overlap(references)
    cut: dict[str, list[Segment]] = {}
    labels = references.labels
    for channels, match in zip(recordings.values(), matches, strict=True):
        slots = sorted((x for part in channels.values() for x in part), key=lambda x: x.start)
        rows = [slot.row for slot in slots if slot.row is not None]
        if match is not None and rows:
            pieces = _aligned([references.texts[row] for row in rows], outputs.segments_of(match))
            cut |= zip((labels[row] for row in rows), pieces, strict=True)
    # What fits no recording is left for pairing to refuse as extra.
    used = set(matches)
    cut |= {key: [] for row, key in enumerate(outputs.labels) if row not in used}
    spans = current_spans(references)
    return Transcripts(
        outputs.source,
        list(map(joined, cut.values())),
        list(cut),
        {SPAN: [spans.get(key, "") for key in cut]},
        outputs.origin,
        segments=outputs.segments and list(cut.values()),
    )


def current_spans(references: Transcripts) -> dict[str, str]:
    """Return each reference's times by id, to tell whether a stored output was cut by the same."""
    spans: dict[str, str] = {}
    labels = references.labels
    for channels in _slots(references).values():
        for channel, slots in channels.items():
            ignored = sorted((float(x.start), float(x.end)) for x in slots if x.row is None)
            digest = f"{crc32(repr((channel, ignored)).encode()):08x}"
            spans |= {
                labels[x.row]: f"{x.start:.3f}-{x.end:.3f}/{digest}"
                for x in slots
                if x.row is not None
            }
    return spans


def _slots(references: Transcripts) -> dict[str, dict[str, list[_Slot]]]:
    """Return the references' places by recording and channel, or none if any lacks times."""
    recordings: dict[str, dict[str, list[_Slot]]] = defaultdict(lambda: defaultdict(list))
    for row, name in enumerate(references.fields.get(RECORDING, ())):
        _, start, end, _, channel, _ = references.own_segment(row)
        if name is None or start is None or end is None:
            return {}
        recordings[str(name)][same_channel(channel)].append(_Slot(start, end, row))
    for name, channel, start, end in references.ignored if recordings else ():
        recordings[name][same_channel(channel)].append(_Slot(start, end, None))
    return recordings


def _check_no_overlap(references: Transcripts) -> None:
    rows = zip(
        references.fields[RECORDING],
        map(references.own_segment, range(len(references))),
        strict=True,
    )
    if speakers_overlap((name, each) for name, each in rows if each.text):
        raise HarnessError(
            f"{references.source}: its speakers overlap, so a whole recording cannot be cut to its "
            "segments. Read it with --id-field recording, or key the outputs by segment."
        )


def _fill(slots: list[_Slot], words: list[SpokenWord]) -> Iterator[tuple[int, list[SpokenWord]]]:
    """Give each word to the first segment that ends after its middle, or else to the last."""
    slots = sorted(slots, key=lambda slot: slot.start)
    ends = list(accumulate((slot.end for slot in slots), max))
    is_ignored = inside(Region("", "", x.start, x.end) for x in slots if x.row is None)
    found: list[list[SpokenWord]] = [[] for _ in slots]
    for word in words:
        if not is_ignored(time := middle(word)):
            found[min(bisect_right(ends, time), len(ends) - 1)].append(word)
    return ((slot.row, x) for slot, x in zip(slots, found, strict=True) if slot.row is not None)


def _aligned(references: list[str], segments: list[Segment]) -> list[list[Segment]]:
    """Return the parts of the segments that belong to each reference."""
    owners = [n for n, text in enumerate(references) for _ in text.split()] or [0]
    words = [list(words_of([each])) for each in segments]
    said = [_bare(word) for text in references for word in text.split()]
    heard = [_bare(word[0]) for own in words for word in own]
    places = (
        max(block.src_start - 1, 0) if block.tag == "insert" else block.src_start + step
        for block in Levenshtein.opcodes(said, heard, score_hint=32)
        for step in range(block.dest_end - block.dest_start)
    )
    pieces: list[list[Segment]] = [[] for _ in references]
    rows = [0]
    for segment, own in zip(segments, words, strict=True):
        runs = [(n, list(run)) for n, run in groupby(own, lambda _: owners[next(places)])]
        parts = _parts(segment, [one_turn(run) for _, run in runs])
        # A turn without words is still someone's speaking time, and goes with the last words.
        rows = [n for n, _ in runs] or rows[-1:]
        for row, part in zip(rows, parts, strict=True):
            pieces[row].append(part)
    return pieces


def _parts(segment: Segment, said: list[Segment]) -> list[Segment]:
    """Return the segment cut into these runs of its words, which together last as long as it."""
    if len(said) < 2:
        return [segment]
    times = pairwise([segment.start, *(each.start for each in said[1:]), segment.end])
    return [
        each._replace(start=start, end=end, words=segment.words and each.words)
        for each, (start, end) in zip(said, times, strict=True)
    ]


def _bare(word: str) -> str:
    return word.casefold().strip('.,;:!?"')
