"""The difference in one rate between two runs, with how sure it is."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from harness.comparison.analysis import analyze
from harness.comparison.units import Groups
from harness.scoring.run import Run
from harness.stats.bootstrap import resample
from harness.stats.permutation import p_higher, units_needed
from harness.stats.sample import Ints, Ratio, quotient
from harness.transcripts.counts import Tally, signature_parts

Interval = tuple[float, float]
LEVEL = 0.05
"""The significance level wherever no policy sets one."""


@dataclass(frozen=True)
class Difference:
    baseline: Fraction
    candidate: Fraction
    higher_is_better: bool
    p_value: float
    """One-sided, for "worse", and uncorrected."""
    units: int
    """How many units have any count for this rate."""
    nowhere_worse: bool
    interval: Interval | None = None
    """Like the three below, `None` with too few units."""
    worst_loss: float | None = None
    """The one-sided bound on `loss`."""
    baseline_interval: Interval | None = None
    candidate_interval: Interval | None = None

    @property
    def delta(self) -> float:
        return float(self.candidate - self.baseline)

    @property
    def loss(self) -> Fraction:
        """How much worse the candidate is, exactly; negative if it is better."""
        change = self.candidate - self.baseline
        return -change if self.higher_is_better else change


def tally_rows(tally: Tally) -> Ints:
    """Return N, S, D and I of each utterance."""
    return np.array(tally.columns, np.int64).T


def error_rows(rows: Ints, silence: bool = False) -> Ints:
    """Return errors and N of each utterance. Silence has no N, so its rate is per utterance."""
    return np.stack([rows[:, 1:].sum(axis=1), rows[:, 0] + silence], axis=1)


def is_by_time(run: Run) -> bool:
    """Return whether a run has speaker turns without words, and so is judged by DER."""
    return signature_parts(run.signature).get("rate") == "der"


def edit_rows(run: Run) -> Ints:
    """Return N, S, D and I of each utterance. By time, they are microseconds of speech."""
    if not is_by_time(run):
        return tally_rows(run.tally)
    missed, false, confused, total = analyze(run).measured["der"].columns
    return np.array([total, confused, missed, false], np.int64).T


def main_rows(run: Run) -> Ints:
    """Return the errors and N of each utterance, for the rate that a run is judged by."""
    return error_rows(edit_rows(run))


def exact_rate(counts: Ints, ratio: Ratio = quotient) -> Fraction | None:
    numerator, denominator = ratio(*counts.sum(axis=0).tolist())
    return Fraction(numerator, denominator) if denominator else None


def rate_interval(counts: Ints, groups: Groups, level: float) -> Interval | None:
    """Return the interval of one run's own error rate."""
    sums = groups.sums(counts)
    if np.count_nonzero(sums[:, 1]) < units_needed(level):
        return None
    return _not_negative(resample(sums)[0].interval(level))


def difference(
    baseline: Ints,
    candidate: Ints,
    groups: Groups,
    level: float,
    tests: int = 1,
    ratio: Ratio = quotient,
    higher_is_better: bool = False,
) -> Difference | None:
    """Test the change in a rate from each utterance's counts. `None` if it is undefined."""
    old_rate, new_rate = exact_rate(baseline, ratio), exact_rate(candidate, ratio)
    if old_rate is None or new_rate is None:
        return None
    old, new = groups.sums(baseline), groups.sums(candidate)
    lower, higher = (new, old) if higher_is_better else (old, new)
    p_value = p_higher(lower, higher, level / tests, ratio)
    units = int(np.count_nonzero(old.any(axis=1) | new.any(axis=1)))
    nowhere_worse = not _any_worse(baseline, candidate, ratio, higher_is_better)
    known = old_rate, new_rate, higher_is_better, p_value, units, nowhere_worse
    if units < units_needed(level):
        return Difference(*known)
    before, after = resample(old, new, ratio=ratio)
    change = after - before
    return Difference(
        *known,
        interval=change.interval(level),
        worst_loss=-change.bound(level) if higher_is_better else change.bound(1 - level),
        baseline_interval=_not_negative(before.interval(level)),
        candidate_interval=_not_negative(after.interval(level)),
    )


def _any_worse(baseline: Ints, candidate: Ints, ratio: Ratio, higher_is_better: bool) -> bool:
    """Whether the candidate's output for any one utterance makes the baseline's total worse."""
    total = baseline.sum(axis=0).astype(np.float64)
    numerator, denominator = ratio(*total)
    numerators, denominators = ratio(*(total + candidate - baseline).T)
    rises = numerators * denominator - numerator * denominators
    return bool((rises < 0 if higher_is_better else rises > 0).any())


def _not_negative(interval: Interval) -> Interval:
    return max(0.0, interval[0]), interval[1]
