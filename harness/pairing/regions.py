"""Leave out the words in regions that are not scored: an stm's ignored ones, or outside a UEM."""

import logging
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from harness.formats.files import open_file, split_name
from harness.formats.folder import is_folder
from harness.formats.nist import uem
from harness.formats.recording import SpokenWord, joined, one_turn, words_of
from harness.formats.source import Source
from harness.pairing.ids import match_ids
from harness.transcripts import notation
from harness.transcripts.errors import HarnessError, first_few
from harness.transcripts.model import Region, Segment, Transcripts


def uem_files(source: Source, format: str) -> list[Path]:
    """Return the UEM that was given, or else those that lie with an RTTM or a SegLST."""
    if source.uem is not None:
        return [Path(source.uem)]
    path = Path(source.path)
    if format not in ("rttm", "seglst") or source.path == "-":
        return []
    if is_folder(source):
        return sorted(path.rglob("[!.]*.uem"))
    beside = path.with_name(split_name(path)[0].removesuffix(".seglst") + ".uem")
    return [beside] if beside.is_file() else []


def with_uem(references: Transcripts, paths: list[Path]) -> Transcripts:
    """Return whole recordings with all that the UEM files leave out as ignored regions."""
    gaps: dict[str, list[tuple[float, float]]] = {}
    for path in paths:
        gaps |= uem.unscored(open_file(Source(path)))
    named = first_few([path.name for path in paths], 2)
    logging.getLogger("harness").info("%s: scored only where %s says", references.source, named)
    rows, listed = match_ids(references.labels, list(gaps), caseless=True), list(gaps.values())
    if absent := [key for key, row in zip(references.labels, rows, strict=True) if row is None]:
        raise HarnessError(
            f"{paths[0]}: no scored time for {first_few(absent)} of {references.source}. "
            "Add a line for each recording, or take those out of the references."
        )
    regions = [
        Region(key, "", *gap)
        for key, row in zip(references.labels, rows, strict=True)
        for gap in listed[row or 0]
    ]
    return replace(references, ignored=references.ignored + regions)


def without_ignored(side: Transcripts, regions: list[Region]) -> Transcripts:
    """Return whole recordings without the words whose middle lies in a region."""
    if not regions:
        return side
    by_recording: dict[str, list[Region]] = defaultdict(list)
    for region in regions:
        by_recording[region.recording].append(region)
    rows = match_ids(list(by_recording), side.labels, caseless=True)
    if all(row is None for row in rows):
        return side
    texts, segments = list(side.texts), list(side.segments or [[]] * len(side))
    for own, row in zip(by_recording.values(), rows, strict=True):
        if row is None or not texts[row]:
            continue
        timed = side.segments_of(row)
        if any(each.start is None or each.end is None for each in timed):
            raise HarnessError(
                f"{side.source}: {side.labels[row]!r} has no times, so the words in its ignored "
                "regions cannot be left out. Give it in a format with times, such as ctm."
            )
        channels = {same_channel(each.channel) for each in timed}
        tests = {
            name: inside(x for x in own if same_channel(x.channel) not in channels - {name})
            for name in channels
        }
        segments[row] = [
            _without(x, tests[same_channel(x.channel)], side.alternatives) for x in timed
        ]
        if segments[row] != timed:
            texts[row] = joined(segments[row])
    return replace(side, texts=texts, segments=segments)


def inside(regions: Iterable[Region]) -> Callable[[float], bool]:
    """Return a test of whether a time lies in one of the regions."""
    ordered = sorted((region.start, region.end) for region in regions)
    starts, ends = (
        [start for start, _ in ordered],
        list(accumulate((end for _, end in ordered), max)),
    )
    return lambda time: (before := bisect_right(starts, time)) > 0 and time < ends[before - 1]


def middle(word: SpokenWord | Segment) -> float:
    return round(((word[1] or 0) + (word[2] or 0)) / 2, 6)


def same_channel(name: str | None) -> str:
    """Return one name for the channels `A`, `a` and `1`, and one for `B`, `b` and `2`."""
    folded = str(name).casefold()
    return {"1": "a", "2": "b"}.get(folded, folded)


def _without(segment: Segment, is_ignored: Callable[[float], bool], alternatives: bool) -> Segment:
    """Return a segment without its ignored words. Its own times stay, as the speaker's turn."""
    if alternatives and notation.has_notation(segment.text):
        return segment._replace(text="") if is_ignored(middle(segment)) else segment
    words = list(words_of([segment]))
    kept = [word for word in words if not is_ignored(middle(word))]
    if len(kept) == len(words):
        return segment
    rest = one_turn(kept)
    return segment._replace(text=rest.text, words=rest.words)
