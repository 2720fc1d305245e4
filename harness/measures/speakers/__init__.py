"""Who said what: the measures of `docs/speakers.md`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from harness.measures.measure import Columns, Measure
from harness.scoring.run import Run
from harness.scoring.speakers import counts
from harness.scoring.speakers.counts import lacks_speakers, lacks_times, lacks_words
from harness.scoring.speakers.recordings import recordings
from harness.transcripts.errors import HarnessError


def _measure(
    name: str,
    title: str,
    count: Callable[[Run], Sequence[tuple[Any, ...]]],
    checks: Sequence[Callable[[Run], str]],
    collar: float | None = None,
    width: int = 2,
) -> Measure:
    """Return a measure whose counts are `width - 1` kinds of errors and then their total."""

    def lacks(run: Run) -> str:
        return next(filter(None, map(run.cached, checks)), "")

    def columns(run: Run) -> Columns:
        if reason := lacks(run):
            raise HarnessError(f"cannot measure {name}: {reason}")
        table = [[0] * len(run.references) for _ in range(width)]
        for recording, counted in zip(run.cached(recordings), run.cached(count), strict=True):
            for column, value in zip(table, counted, strict=False):
                column[recording.rows[0]] = value
        return table

    return Measure(
        name,
        title,
        "speech in the references" if name != "wder" else "at least one hit or substitution",
        ratio=lambda *sums: (sum(sums[:-1]), sums[-1]),
        width=width,
        direct=columns,
        by_recording=True,
        in_all=lambda run: not lacks(run),
        signature=lambda run: (
            "" if collar is None else f"{name}-collar:{counts.collar(run, collar):g}"
        ),
    )


_timed = partial(_measure, collar=counts.WORD_COLLAR)

MEASURES = (
    _measure("cpwer", "cpWER", counts.cp_counts, [lacks_speakers, lacks_words]),
    _timed("tcpwer", "tcpWER", counts.tcp_counts, [lacks_speakers, lacks_times, lacks_words]),
    _timed("tcorcwer", "tcORC-WER", counts.tcorc_counts, [lacks_times, lacks_words]),
    _measure("wder", "WDER", counts.attribution_counts, [lacks_speakers, lacks_words]),
    _measure(
        "der", "DER", counts.time_counts, [lacks_speakers, lacks_times], counts.TURN_COLLAR, 4
    ),
)
