"""The paired block bootstrap (Bisani and Ney, 2004; Liu and Peng, 2020)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

import numpy as np

from harness.stats.sample import SEED, Floats, Ints, Ratio, blocks, quotient, rates

DRAWS = 5_000
_DRAWS_AT_ONCE = 100  # Small enough to stay in the processor's cache.


@dataclass(frozen=True)
class Spread:
    """An estimate and its values in the resamples."""

    estimate: float
    draws: Floats
    units: float
    """The effective number of units, which is lower where their sizes differ."""

    def bound(self, confidence: float) -> float:
        """Return the quantile, moved outward as Student's t is from the normal distribution.

        Plain percentiles are too narrow for few or uneven units, and would pass regressions.
        """
        z = abs(NormalDist().inv_cdf(confidence))
        freedom = max(self.units - 1, 2)
        widening = _student(z, freedom) / z * math.sqrt((freedom + 1) / freedom)
        return self.estimate + widening * float(np.quantile(self.draws, confidence) - self.estimate)

    def interval(self, level: float) -> tuple[float, float]:
        return self.bound(level / 2), self.bound(1 - level / 2)

    def __sub__(self, other: "Spread") -> "Spread":
        """Return the paired difference of two spreads from one call of `resample`."""
        return Spread(self.estimate - other.estimate, self.draws - other.draws, self.units)


def resample(*runs: Ints, ratio: Ratio = quotient, stream: int = 0) -> list[Spread]:
    """Draw units with replacement, the same ones for every run. Other streams draw others."""
    rows = blocks(np.hstack(runs)).astype(np.float64)
    count = len(rows)
    rng = np.random.default_rng(SEED + stream)
    offsets = np.arange(_DRAWS_AT_ONCE)[:, None] * count
    sums = []
    for _ in range(DRAWS // _DRAWS_AT_ONCE):
        drawn = rng.integers(count, size=(_DRAWS_AT_ONCE, count)) + offsets
        times = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
        sums.append(times @ rows)
    sizes = np.maximum(ratio(*runs[0].T.astype(np.float64))[1], 0)
    units = float(sizes.sum() ** 2 / max((sizes**2).sum(), 1))  # Kish's effective sample size
    return [
        Spread(float(rates(run.sum(axis=0), ratio)), rates(part, ratio), units)
        for run, part in zip(runs, np.hsplit(np.vstack(sums), len(runs)), strict=True)
    ]


def mean_of(spreads: Sequence[Spread]) -> Spread:
    """Return the spread of the mean of independent estimates, with Satterthwaite's units."""
    variances = np.array([each.draws.var() for each in spreads]) + 1e-30
    freedoms = np.array([max(each.units - 1, 1) for each in spreads])
    return Spread(
        fmean(each.estimate for each in spreads),
        np.mean([each.draws for each in spreads], axis=0),
        1 + float(variances.sum() ** 2 / (variances**2 / freedoms).sum()),
    )


def _student(z: float, freedom: float) -> float:
    """Return the t quantile that matches a normal one, by the Cornish-Fisher expansion."""
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
