"""Finding the lasting steps and the one-run spikes in a history of error rates.

As in asv's step detection, the whole history is cut into level stretches at once: the cuts make the
squared distance from each stretch's mean smallest, and each cut costs a penalty that grows with the
noise from run to run. A cut stands only if the paired test also tells its two sides apart.
"""

import math
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from harness.stats.permutation import is_higher
from harness.stats.sample import Floats, Ints, quotient, rates

LONG_HISTORY = 10
"""From this many runs on, their own scatter shows the noise, and the penalty guards the level."""
PENALTY = 4
"""Times the variance of the noise and the logarithm of the number of runs."""
SMALLEST_CHANGE = 0.01
"""As a share of the rate before it. This is the gate's default tolerance."""


@dataclass(frozen=True)
class Changes:
    """The change in rate, by the position of the run that first has it."""

    steps: dict[int, float]
    spikes: dict[int, float]


def step_level(runs: int, level: float) -> float:
    """Return the level of one test. Both directions share it, and in a short history all cuts."""
    return level / 2 / (max(1, runs - 1) if runs < LONG_HISTORY else 1)


def find_changes(sums: Ints, level: float) -> Changes:
    """Return the steps and spikes. `sums` holds errors and N for each run and each unit.

    The latest run is neither, since only the next one can tell which it is.
    """
    if len(sums) < 3:
        return Changes({}, {})
    level, sums = step_level(len(sums), level), sums.copy()
    penalty = PENALTY * _noise(sums) ** 2 * math.log(len(sums))
    cuts, spikes = _cuts(sums, penalty, level), {}
    for run, size in cuts.items():
        back = cuts.get(run + 1, 0)
        if size * back < 0 and run - 1 not in spikes:
            spikes[run] = size
            # What it shares with the nearer neighbour may be a step, so it takes that one's place.
            sums[run] = sums[run + 1 if abs(back) < abs(size) else run - 1]
    if spikes:
        cuts = _cuts(sums, penalty, level)
    steps = {run: size for run, size in cuts.items() if run < len(sums) - 1}
    return Changes(steps, {run: size for run, size in spikes.items() if run not in steps})


def _noise(sums: Ints) -> float:
    """Return the standard deviation of a run's rate, from its units or from the runs' scatter."""
    shares = sums[:, :, 0] / np.maximum(sums[:, :, 1].sum(axis=1, keepdims=True), 1)
    moves = np.diff(shares, axis=0)
    noise = np.median(np.linalg.norm(moves, axis=1))
    if len(sums) >= LONG_HISTORY:
        totals = moves.sum(axis=1)
        # 1.4826 times the median absolute deviation estimates a standard deviation.
        noise = max(noise, 1.4826 * np.median(np.abs(totals - np.median(totals))))
    return float(noise) / math.sqrt(2)


def _cuts(sums: Ints, penalty: float, level: float) -> dict[int, float]:
    """Return the size of each cut that stands. Stretches that do not differ are joined."""
    bounds = _partition(rates(sums.sum(axis=1), quotient), penalty)
    running = np.concatenate([np.zeros_like(sums[:1]), sums.cumsum(axis=0)])

    @cache
    def judge(start: int, cut: int, stop: int) -> tuple[bool, float]:
        # Each side is scaled by the other's number of runs, so that their counts compare.
        before = (running[cut] - running[start]) * (stop - cut)
        after = (running[stop] - running[cut]) * (cut - start)
        old, new = (float(rates(side.sum(axis=0), quotient)) for side in (before, after))
        lower, higher = (before, after) if new > old else (after, before)
        large = abs(new - old) > SMALLEST_CHANGE * old
        return large and is_higher(lower, higher, level), new - old

    while True:
        judged = {
            cut: judge(start, cut, stop) for (start, cut), (_, stop) in pairwise(pairwise(bounds))
        }
        failed = {cut: abs(size) for cut, (stands, size) in judged.items() if not stands}
        if not failed:
            return {cut: size for cut, (_, size) in judged.items()}
        bounds.remove(min(failed, key=failed.__getitem__))


def _partition(series: Floats, penalty: float) -> list[int]:
    """Return the bounds of the best stretches, from 0 to the length, by dynamic programming."""
    totals, squares = (np.concatenate([[0], np.cumsum(each)]) for each in (series, series**2))
    costs, starts = np.zeros(len(series) + 1), [0]
    for stop in range(1, len(series) + 1):
        total = totals[stop] - totals[:stop]
        scatter = squares[stop] - squares[:stop] - total**2 / np.arange(stop, 0, -1)
        # Rounding errors must not cut a history that has no noise.
        options = costs[:stop] + scatter + max(penalty, 1e-10)
        starts.append(int(options.argmin()))
        costs[stop] = options.min()
    bounds = [len(series)]
    while bounds[0]:
        bounds.insert(0, starts[bounds[0]])
    return bounds
