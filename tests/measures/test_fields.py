import numpy as np
import pytest

from harness import HarnessError
from harness.measures import get_measure
from tests.measures.runs import value

COSTS = [3, 0.5, -1, 20, 7]
TEXTS = ["a"] * len(COSTS)


@pytest.mark.parametrize(
    ("statistic", "expected"),
    [("mean", np.mean(COSTS)), ("sum", sum(COSTS))]
    + [(f"p{rank}", np.percentile(COSTS, rank)) for rank in (50, 95, 99)],
)
def test_statistics_are_numpys(statistic, expected):
    found = value(f"cost:{statistic}", TEXTS, TEXTS, output_fields={"Cost": COSTS})
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("cell", [None, "slow", True, float("nan"), float("inf"), 10**400])
def test_one_output_without_a_number_leaves_it_undefined(cell):
    assert value("cost:sum", TEXTS, TEXTS, output_fields={"cost": [cell, *COSTS[1:]]}) is None


def test_a_field_of_the_references_does_not_measure_the_model():
    assert value("cost:sum", TEXTS, TEXTS, fields={"cost": COSTS}) is None


def test_an_unknown_statistic_is_refused():
    with pytest.raises(HarnessError, match=":mean, :p50, :p95, :p99, :sum"):
        get_measure("cost:p90")
