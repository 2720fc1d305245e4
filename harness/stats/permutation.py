"""The paired permutation test: could swapping the systems in some units give this difference?"""

import math
from statistics import NormalDist

import numpy as np

from harness.stats.sample import SEED, Ints, Ratio, blocks, quotient, rates

EXACT_UNITS = 16
NORMAL_UNITS = 10
MIN_DRAWS = 9_999
MAX_DRAWS = 999_999


def p_higher(baseline: Ints, candidate: Ints, level: float, ratio: Ratio = quotient) -> float:
    """Return the one-sided p-value for a higher rate in the candidate, precise near `level`."""
    gaps = blocks(candidate - baseline)
    if len(gaps) <= EXACT_UNITS:
        swapped = _subset_sums(gaps)
    else:
        swapped = _random_subset_sums(gaps, min(max(MIN_DRAWS, math.ceil(20 / level)), MAX_DRAWS))
    deltas = rates(candidate.sum(axis=0) - swapped, ratio) - rates(
        baseline.sum(axis=0) + swapped, ratio
    )
    # The first row swaps nothing. It and its ties count, so identical systems get p = 1.
    return float(np.mean(deltas >= deltas[0] - 1e-13))


def is_higher(baseline: Ints, candidate: Ints, level: float) -> bool:
    """Return whether `p_higher` of these errors and N reaches `level`. Clear cases draw nothing."""
    old, new = (rows[:, 0] / max(rows[:, 1].sum(), 1) for rows in (baseline, candidate))
    gaps = new - old
    if gaps.sum() <= 0:
        return False
    gaps /= np.linalg.norm(gaps)
    z = gaps.sum()
    if math.exp(-(z**2) / 2) <= level:  # Hoeffding's bound on the p-value
        return True
    # Swapping at random gives a rise that is near normal, unless a few units make up most of it.
    if (gaps**4).sum() < 1 / NORMAL_UNITS and NormalDist().cdf(-z) > 3 * level:
        return False
    # The many draws for a low level are made only if the fewest leave it open.
    rough = p_higher(baseline, candidate, 1)
    if level * MIN_DRAWS >= 20 or rough > 3 * level + 10 / MIN_DRAWS:
        return rough <= level
    return p_higher(baseline, candidate, level) <= level


def units_needed(level: float) -> int:
    """Return how many units can reach `level`: with n, the smallest p-value is 2 ** -n."""
    return math.ceil(-math.log2(level))


def _subset_sums(rows: Ints) -> Ints:
    sums = np.zeros((1, rows.shape[1]), np.int64)
    for row in rows:
        sums = np.concatenate([sums, sums + row])
    return sums


def _random_subset_sums(rows: Ints, draws: int) -> Ints:
    """Sum the empty subset, then random ones. Each random byte decides eight rows."""
    rng = np.random.default_rng(SEED)
    sums = np.zeros((draws + 1, rows.shape[1]), np.int64)
    for start in range(0, len(rows), 8):
        table = _subset_sums(rows[start : start + 8])
        sums[1:] += table.take(rng.integers(len(table), size=draws, dtype=np.uint8), axis=0)
    return sums
