"""The tests and intervals against enumeration and SciPy."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

from harness.stats.bootstrap import _student, resample
from harness.stats.holm import significant
from harness.stats.permutation import is_higher, p_higher, units_needed


def runs(units, rise, seed=0):
    rng = np.random.default_rng(seed)
    words = rng.integers(50, 150, units)
    return [np.stack([rng.binomial(words, rate), words], axis=1) for rate in (0.1, 0.1 + rise)]


unit = st.tuples(st.integers(0, 4), st.integers(1, 5))


@given(st.lists(st.tuples(unit, unit), min_size=1, max_size=7))
def test_few_units_are_enumerated_exactly(pairs):
    def delta(swaps):
        sides = zip(*(p[::-1] if swap else p for p, swap in zip(pairs, swaps, strict=True)))  # noqa: B905
        old, new = (Fraction(*map(sum, zip(*side, strict=True))) for side in sides)
        return new - old

    deltas = list(map(delta, product([False, True], repeat=len(pairs))))
    baseline, candidate = (np.array(side) for side in zip(*pairs, strict=True))
    assert p_higher(baseline, candidate, 0.05) == np.mean([each >= deltas[0] for each in deltas])


@pytest.mark.parametrize(("units", "rise"), [(40, 0.01), (300, 0.003), (4000, 0.001)])
def test_many_units_agree_with_scipy(units, rise):
    baseline, candidate = runs(units, rise)
    gaps = (candidate - baseline)[:, 0]
    options = {"permutation_type": "samples", "alternative": "greater", "random_state": 1}
    expected = scipy.stats.permutation_test([gaps], np.sum, n_resamples=2000, **options).pvalue
    assert p_higher(baseline, candidate, 0.05) == pytest.approx(expected, abs=0.025)

    before, after = resample(baseline, candidate)
    oracle = scipy.stats.bootstrap(
        [gaps, baseline[:, 1]],
        lambda errors, words, axis: errors.sum(axis) / words.sum(axis),
        paired=True,
        method="percentile",
        n_resamples=2000,
        random_state=1,
    ).confidence_interval
    width = oracle.high - oracle.low
    assert (after - before).interval(0.05) == pytest.approx(tuple(oracle), abs=0.08 * width)


@pytest.mark.parametrize("units", [10, 100, 2500])
def test_the_order_of_units_does_not_matter(units):
    baseline, candidate = runs(units, 0.002)
    order = np.random.default_rng(5).permutation(units)
    shuffled = baseline[order], candidate[order]
    assert p_higher(baseline, candidate, 0.05) == p_higher(*shuffled, 0.05)
    assert resample(baseline, candidate)[1].interval(0.05) == resample(*shuffled)[1].interval(0.05)


def test_identical_systems_have_p_1():
    baseline, _ = runs(100, 0)
    assert p_higher(baseline, baseline, 0.05) == 1


def test_few_changes_among_many_units_stay_exact():
    baseline, _ = runs(50_000, 0)
    candidate = baseline.copy()
    candidate[:6, 0] += 1
    assert p_higher(baseline, candidate, 0.05) == 1 / 64


def test_a_strict_level_can_be_reached():
    assert p_higher(*runs(100, 0.1), 0.00005) <= 0.00005
    assert [units_needed(level) for level in (0.05, 0.025, 1 / 32)] == [5, 6, 5]


def test_the_bound_holds_with_few_units():
    missed = 0
    for seed in range(300):
        before, after = resample(*runs(6, 0.02, seed))
        missed += (after - before).bound(0.95) < 0.02
    assert missed / 300 < 0.075


@pytest.mark.parametrize("freedom", [2, 4, 9, 43])
def test_student_quantile(freedom):
    z = scipy.stats.norm.ppf(0.95)
    assert _student(z, freedom) == pytest.approx(scipy.stats.t.ppf(0.95, freedom), rel=0.02)


def test_holm_steps_down_and_stops():
    assert significant([0.04, 0.01, 0.02], [0.05] * 3) == [True, True, True]
    assert significant([0.04, 0.01, 0.03], [0.05] * 3) == [False, True, False]


@pytest.mark.parametrize("units", [5, 8, 16, 60])
def test_the_quick_test_agrees_with_the_p_value(units):
    rng = np.random.default_rng(units)
    for _ in range(100):
        words = rng.integers(20, 400, units)
        old, new = (np.stack([rng.binomial(words, rate), words], axis=1) for rate in (0.1, 0.12))
        for level in 0.05, 0.005:
            assert is_higher(old, new, level) == (p_higher(old, new, level) <= level)


@pytest.mark.parametrize("units", [8, 40, 400])
@pytest.mark.parametrize("level", [0.05, 0.0005])
def test_one_large_loss_does_not_hide_that_every_unit_is_worse(units, level):
    old = np.array([[10, 1000]] * units)
    new = old + np.array([[900, 0]] + [[1, 0]] * (units - 1))
    assert is_higher(old, new, level) == (2.0**-units <= level)
