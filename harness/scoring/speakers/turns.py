"""DER: speech time that is missed, false or given to the wrong speaker."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from harness.scoring.speakers.mapping import map_speakers
from harness.scoring.speakers.segments import by_speaker, span, speaker_of
from harness.transcripts.model import Segment

MICROSECONDS = 10**6
"""In one second."""

_REFERENCE, _OUTPUT, _UNSCORED = range(3)

Talking = tuple[tuple[str, ...], tuple[str, ...]]
"""The speakers of the reference and of the output at one moment."""


class SpeechTime(NamedTuple):
    """In microseconds. A second in which two people speak counts twice."""

    missed: int
    false_alarm: int
    confused: int
    total: int
    mapping: dict[str, str]
    together: Counter[tuple[str, str]]
    """How long each speaker of the reference and each of the output talk at the same time."""


def speech_time(
    reference: Sequence[Segment],
    output: Sequence[Segment],
    collar: float = 0,
    ignored: Iterable[tuple[float, float]] = (),
) -> SpeechTime:
    """Compare who speaks when. Half the collar before and after a reference boundary is skipped.

    Where one speaker's turns overlap each other, that speaker counts once.
    """
    edges = [time for s in reference if s.start != s.end for time in span(s)] if collar else []
    unscored = [*ignored, *((time - collar / 2, time + collar / 2) for time in edges)]
    lengths: Counter[Talking] = Counter()
    for length, talking in _stretches(reference, output, unscored):
        lengths[talking] += length

    together: Counter[tuple[str, str]] = Counter()
    missed = false_alarm = shared = total = 0
    for (said, heard), length in lengths.items():
        for pair in product(said, heard):
            together[pair] += length
        missed += length * max(len(said) - len(heard), 0)
        false_alarm += length * max(len(heard) - len(said), 0)
        shared += length * min(len(said), len(heard))
        total += length * len(said)
    rows, columns = by_speaker(reference), by_speaker(output)
    mapping, right = map_speakers(rows, columns, [[together[a, b] for b in columns] for a in rows])
    return SpeechTime(missed, false_alarm, shared - right, total, mapping, together)


def _stretches(
    reference: Sequence[Segment], output: Sequence[Segment], unscored: list[tuple[float, float]]
) -> Iterator[tuple[int, Talking]]:
    """Yield the length of each scored stretch without a change, and who talks on each side."""
    turns = [
        *((span(segment), _REFERENCE, speaker_of(segment)) for segment in reference),
        *((span(segment), _OUTPUT, speaker_of(segment)) for segment in output),
        *((times, _UNSCORED, "") for times in unscored),
    ]
    changes = sorted(
        (round(time * MICROSECONDS), side, speaker, step)
        for times, side, speaker in turns
        for time, step in zip(times, (1, -1), strict=True)
    )
    active: list[Counter[str]] = [Counter(), Counter(), Counter()]
    since = changes[0][0] if changes else 0
    for time, side, speaker, step in changes:
        if time > since and not active[_UNSCORED]:
            yield time - since, (tuple(active[_REFERENCE]), tuple(active[_OUTPUT]))
        since = time
        active[side][speaker] += step
        if not active[side][speaker]:
            del active[side][speaker]
