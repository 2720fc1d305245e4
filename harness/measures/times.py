"""Speed and latency. Each is undefined unless every utterance has the times that it needs."""

from collections.abc import Sequence
from math import fsum, inf, isfinite

from harness.measures.measure import field_of
from harness.scoring.run import Run
from harness.transcripts.model import DURATION, PROCESSING_TIME, Value
from harness.transcripts.wording import UNDEFINED

_NEVER = 1e15
"""Seconds. Keeps infinity out of the sums."""


def rtfx(run: Run) -> float | None:
    durations = _seconds(field_of(run, DURATION))
    total = run.processing_time
    if total is None:
        total = fsum(_processing_times(run))
    if not durations or run.absent or not 0 < total < inf:
        return None
    speed = fsum(durations) / total
    return speed if isfinite(speed) else None


def latency(run: Run, percentile: int) -> float | None:
    """Return a percentile, interpolated between the two nearest ranks as NumPy does."""
    times = sorted(_processing_times(run))
    if not times:
        return None
    rank, rest = divmod(percentile * (len(times) - 1), 100)
    return times[rank] + (times[rank + 1] - times[rank]) * rest / 100 if rest else times[rank]


def show(value: float | None, suffix: str) -> str:
    if value is None:
        return UNDEFINED
    return (f"{value:,.2f}" if value >= 1 else f"{value:#.3g}") + suffix


def _processing_times(run: Run) -> list[float]:
    # Times in a reference file belong to some other model.
    return _seconds(run.outputs.fields.get(PROCESSING_TIME, ()))


def _seconds(column: Sequence[Value]) -> list[float]:
    """Return a column as seconds, or nothing if one cell is not a time."""
    numbers = (c for c in column if isinstance(c, int | float) and not isinstance(c, bool))
    times = [float(number) for number in numbers if 0 <= number < _NEVER]
    return times if len(times) == len(column) else []
