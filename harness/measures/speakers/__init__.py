"""Who said what: the measures of `docs/speakers.md`."""

from collections.abc import Callable, Sequence
from typing import Any

from harness.measures.measure import Columns, Measure
from harness.scoring.run import Run
from harness.scoring.speakers import counts
from harness.scoring.speakers.counts import lacks_speakers, lacks_times, lacks_words
from harness.scoring.speakers.recordings import recordings
from harness.transcripts.errors import HarnessError


def _errors_in_total(*sums: Any) -> tuple[Any, Any]:
    return sum(sums[:-1]), sums[-1]


def _measure(
    name: str,
    title: str,
    count: Callable[[Run], Sequence[tuple[Any, ...]]],
    checks: Sequence[Callable[[Run], str]],
    signature: Callable[[Run], str] | None = None,
    width: int = 2,
    needs: str = "at least one reference word",
) -> Measure:
    """Return a measure whose first `width` counts are kinds of errors and then the total."""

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

    def applies(run: Run) -> bool:
        try:
            return not lacks(run) and bool(run.cached(count))
        except HarnessError:  # A recording is past this measure's limits.
            return False

    return Measure(
        name,
        title,
        needs,
        ratio=_errors_in_total,
        width=width,
        direct=columns,
        in_all=applies,
        signature=signature,
        by_recording=True,
    )


def _word_collar(run: Run) -> str:
    return f"collar:{counts.collar(run, counts.WORD_COLLAR):g}"


def _turn_collar(run: Run) -> str:
    return f"der-collar:{counts.collar(run, counts.TURN_COLLAR):g}"


_SPOKEN = lacks_speakers, lacks_words

MEASURES = (
    _measure("cpwer", "cpWER", counts.cp_counts, _SPOKEN),
    _measure("tcpwer", "tcpWER", counts.tcp_counts, [*_SPOKEN, lacks_times], _word_collar),
    _measure(
        "tcorcwer", "tcORC-WER", counts.tcorc_counts, [lacks_times, lacks_words], _word_collar
    ),
    _measure("wder", "WDER", counts.attribution_counts, _SPOKEN, needs="a hit or a substitution"),
    _measure(
        "der",
        "DER",
        counts.time_counts,
        [lacks_speakers, lacks_times],
        _turn_collar,
        width=4,
        needs="speech in the scored time of the references",
    ),
)
