import numpy as np
import pytest

from harness.comparison.field_table import field_table
from harness.comparison.ranking import rank


def sums(errors, words=100):
    return np.array([[each, words] for each in errors])


def places(ranking):
    return [(place.model, place.rank, place.tied_with_best) for place in ranking.places]


def test_equal_scores_share_a_rank():
    ranking = rank({"c": [sums([9] * 9)], "b": [sums([5] * 9)], "a": [sums([5] * 9)]}, "call")
    assert places(ranking) == [("a", 1, True), ("b", 1, True), ("c", 3, False)]
    assert ranking.winner is None
    assert "cannot tell a and b apart" in ranking.summary


def test_a_lead_within_the_noise_names_no_winner():
    ranking = rank({"a": [sums([4, 9] * 10)], "b": [sums([10, 4] * 10)]}, "call")
    assert (places(ranking), ranking.winner) == ([("a", 1, True), ("b", 2, True)], None)


def test_a_small_lead_everywhere_wins_although_the_intervals_overlap():
    errors = np.arange(0, 40, 2)
    ranking = rank({"a": [sums(errors)], "b": [sums(errors + 1)]}, "call")
    first, second = (place.interval for place in ranking.places)
    assert ranking.winner == "a" and second[0] < first[1]


@pytest.mark.parametrize("ranked", [1, 2])
def test_no_winner_while_some_cannot_be_ranked(ranked):
    ranking = rank({f"m{n}": [sums([n] * 20)] if n < ranked else [] for n in range(5)}, "call")
    assert ranking.winner is None and f"{ranked} of 5 can be ranked" in ranking.summary
    assert ranking.place("m4").to_dict() == dict.fromkeys(["rank", "interval", "tied_with_best"])


def test_test_sets_weigh_alike_in_the_mean_and_in_the_test():
    models = {"a": [sums([10] * 20), sums([11] * 400)], "b": [sums([30] * 20), sums([9] * 400)]}
    ranking = rank(models, "call")
    assert [place.rate for place in ranking.places] == pytest.approx([0.105, 0.195])
    assert ranking.winner == "a"
    assert ranking.places[0].interval == pytest.approx((0.105, 0.105))


def test_the_interval_of_a_mean_is_the_textbook_one():
    sets = [sums(errors) for errors in np.random.default_rng(1).poisson([[10], [30]], (2, 200))]
    low, high = rank({"a": sets}, "call").places[0].interval
    error = np.sqrt(sum(each[:, 0].var(ddof=1) / 200 for each in sets)) / 2 / 100
    assert (high - low) / 2 == pytest.approx(1.97 * error, rel=0.05)


@pytest.mark.parametrize("models", [3, 6])
def test_equal_models_rarely_have_a_sole_winner(models):
    trials = np.random.default_rng(models).poisson(10, (100, models, 30))
    rankings = (rank({str(n): [sums(e)] for n, e in enumerate(each)}, "call") for each in trials)
    assert sum(ranking.winner is not None for ranking in rankings) <= 5


def test_a_field_with_many_values_keeps_its_worst_ten():
    counts = np.vstack([sums([10] * 59 + [57]), sums([1] * 20, words=1)])
    table = field_table(
        {"a": counts}, {"speaker": [f"s{n}" for n in range(80)]}, "Speaker", "calls"
    )
    assert (table.field, table.values, len(table.rows)) == ("speaker", 80, 10)
    assert (table.rows[0].value, table.rows[0].ranking.places[0].rate) == ("s59", 0.57)


def test_each_value_has_its_own_winner():
    counts = {"a": sums([1] * 10 + [9] * 10 + [5]), "b": sums([9] * 10 + [1] * 10 + [5])}
    table = field_table(counts, {"line": ["desk"] * 10 + ["mobile"] * 10 + [None]}, "line", "calls")
    winners = [(row.value, row.ranking.winner) for row in table.rows]
    assert winners == [("desk", "a"), ("mobile", "b"), (None, None)]
