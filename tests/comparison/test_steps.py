"""Steps and spikes in histories whose truth is known."""

import numpy as np
import pytest

from harness.comparison.steps import find_changes


def history(rates, seed=0, units=40, words=200, wobble=0.0):
    """Errors drawn anew for each run, in units of unequal difficulty. `wobble` moves whole runs."""
    rng = np.random.default_rng(seed)
    rates = np.array(rates) + rng.normal(0, wobble, len(rates))
    errors = rng.binomial(words, np.outer(rates, rng.uniform(0.5, 1.5, units)))
    return np.stack([errors, np.full_like(errors, words)], axis=2)


def found(rates, **options):
    changes = find_changes(history(rates, **options), 0.05)
    return [{run: np.sign(size) for run, size in each.items()} for each in vars(changes).values()]


@pytest.mark.parametrize(
    ("rates", "steps", "spikes"),
    [
        ([0.067] * 22 + [0.121] * 38, {22: 1}, {}),
        ([0.1] * 20 + [0.15] * 5 + [0.1] * 35, {20: 1, 25: -1}, {}),
        ([0.1] * 30 + [0.2] + [0.1] * 29, {}, {30: 1}),
        ([0.1] * 30 + [0.05] + [0.1] * 29, {}, {30: -1}),
        ([0.1] * 9 + [0.2, 0.1, 0.2] + [0.1] * 9, {}, {9: 1, 11: 1}),
        ([0.1] * 9 + [0.3] + [0.15] * 9, {9: 1}, {}),
        ([0.1] * 9 + [0.2, 0.1] + [0.1] * 9 + [0.15] * 9, {20: 1}, {9: 1}),
        ([0.1] * 30 + [0.2], {}, {}),
        ([0.1] * 30 + [0.2] * 2, {30: 1}, {}),
        ([0.4, 0.3, 0.2, 0.1, 0.1], {1: -1, 2: -1, 3: -1}, {}),
        ([0.1, 0.2, 0.2], {1: 1}, {}),
        ([0.1, 0.2], {}, {}),
        ([0.0] * 20, {}, {}),
    ],
)
def test_steps_and_spikes(rates, steps, spikes):
    assert found(rates) == [steps, spikes]


def test_a_step_stays_as_the_history_grows():
    sums = history([0.067] * 22 + [0.121] * 478)
    assert all(list(find_changes(sums[:n], 0.05).steps) == [22] for n in (24, 40, 60, 200, 500))


def test_equal_outputs_have_no_noise_and_one_more_error_is_no_step():
    sums = np.repeat(history([0.1]), 30, axis=0)
    sums[15:, 0, 0] += 1
    assert find_changes(sums, 0.05).steps == {}
    sums[15:, :, 0] += 2
    assert list(find_changes(sums, 0.05).steps) == [15]


@pytest.mark.parametrize(("runs", "wobble"), [(60, 0), (60, 0.01), (5, 0), (12, 0)])
def test_flat_histories_rarely_show_a_step(runs, wobble):
    assert sum(bool(found([0.1] * runs, seed=n, wobble=wobble)[0]) for n in range(200)) <= 10
