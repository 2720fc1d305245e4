"""The words under a recording's lanes: what each speaker said, and to whom the output gave it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from harness.normalizers import join_words
from harness.scoring.speakers.attribution import SpokenColumn
from harness.scoring.speakers.segments import speaker_of
from harness.transcripts.model import Segment

EXCERPTS = 120
"""Of one recording. Those with words under the wrong speaker come first."""
_COLUMNS = 50


class Heard(NamedTuple):
    speaker: str
    text: str
    is_wrong: bool
    """Whether this speaker is not the partner of the one who spoke."""


class Excerpt(NamedTuple):
    anchor: str
    columns: range
    time: str
    speaker: str
    said: str
    heard: list[Heard]
    said_in: list[Segment]
    heard_in: list[Segment]


def excerpts(
    columns: Sequence[SpokenColumn], mapping: dict[str, str], prefix: str
) -> list[Excerpt]:
    """Return pieces of the reference's turns with the output beside them, in their order."""
    found = [_excerpt(columns, part, mapping, f"{prefix}-{part.start}") for part in _parts(columns)]
    found.sort(key=lambda each: -sum(len(part.text) for part in each.heard if part.is_wrong))
    return sorted(found[:EXCERPTS], key=lambda each: each.columns.start)


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def _parts(columns: Sequence[SpokenColumn]) -> Iterator[range]:
    start, speaker = 0, None
    for n, column in enumerate(columns):
        now = speaker_of(column.said_in) if column.said_in else speaker
        if n - start == _COLUMNS or speaker not in (None, now):
            yield range(start, n)
            start = n
        speaker = now
    if columns:
        yield range(start, len(columns))


def _excerpt(
    columns: Sequence[SpokenColumn], part: range, mapping: dict[str, str], anchor: str
) -> Excerpt:
    own = columns[part.start : part.stop]
    said_in = [segment for segment, _ in groupby(c.said_in for c in own) if segment]
    heard_in = [segment for segment, _ in groupby(c.heard_in for c in own) if segment]
    speaker = speaker_of(said_in[0]) if said_in else ""
    heard = []
    for name, group in groupby(
        (c for c in own if c.heard_in), lambda c: c.heard_in and speaker_of(c.heard_in)
    ):
        run = list(group)
        is_wrong = mapping.get(speaker) != name and any(column.said for column in run)
        heard.append(Heard(name or "", join_words([column.heard for column in run]), is_wrong))
    start = next((s.start for s in [*said_in, *heard_in] if s.start is not None), None)
    said = join_words([column.said for column in own if column.said])
    time = "" if start is None else clock(start)
    return Excerpt(anchor, part, time, speaker, said, heard, said_in, heard_in)
