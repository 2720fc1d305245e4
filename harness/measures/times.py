"""Speed and latency. Each is undefined unless every utterance has the times that it needs."""

from itertools import zip_longest
from math import fsum, inf, isfinite

from harness.measures.fields import numbers, percentile
from harness.scoring.run import Run
from harness.transcripts.model import DURATION, PROCESSING_TIME, Value


def rtfx(run: Run) -> float | None:
    durations = numbers(_durations(run), least=0)
    total = run.processing_time
    if total is None:
        total = fsum(_processing_times(run))
    if not durations or run.absent or not 0 < total < inf:
        return None
    speed = fsum(durations) / total
    return speed if isfinite(speed) else None


def latency(run: Run, rank: int) -> float | None:
    times = _processing_times(run)
    return percentile(times, rank) if times else None


def _durations(run: Run) -> list[Value]:
    """Return those of the references, filled in from the outputs."""
    own, other = (side.fields.get(DURATION, []) for side in (run.references, run.outputs))
    return [b if a is None else a for a, b in zip_longest(own, other)]


def _processing_times(run: Run) -> list[float]:
    # Times in a reference file belong to some other model.
    return numbers(run.outputs.fields.get(PROCESSING_TIME, ()), least=0)
