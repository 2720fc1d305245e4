from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.comparison.analysis import analyze
from harness.measures import MEASURES
from tests.measures.runs import make_runs, value

TIMED = {"fields": {"duration": [10, 20, 30.0]}, "output_fields": {"processing_time": [1, 3, 2.0]}}
THREE = ["a", "b", "c"]


def test_speed_is_total_over_total():
    assert value("rtfx", THREE, THREE, **TIMED) == 10
    (run,) = make_runs(THREE, THREE, output_fields=TIMED["fields"])
    assert analyze(replace(run, processing_time=4), ["rtfx", "latency_p50"]).values == {
        "rtfx": 15,
        "latency_p50": None,
    }
    assert MEASURES["rtfx"].show(15) == "15.00x"


@given(st.lists(st.floats(0, 100), min_size=1, max_size=30))
def test_latency_is_numpys_percentile(times):
    texts, fields = ["a"] * len(times), {"processing_time": times}
    for percentile in (50, 95):
        found = value(f"latency_p{percentile}", texts, texts, output_fields=fields)
        assert found == pytest.approx(np.percentile(times, percentile))


@pytest.mark.parametrize(
    "options",
    [
        {"fields": TIMED["fields"] | TIMED["output_fields"]},  # Another model's times.
        TIMED | {"output_fields": {"processing_time": [1, None, 2]}},
        TIMED | {"output_fields": {"processing_time": [0, 0, 0]}},
        TIMED | {"fields": {"duration": [1, float("nan"), 2]}},
        TIMED | {"fields": {"duration": [1, -1, 2]}},
    ],
)
def test_speed_is_undefined_unless_every_time_is_known(options):
    assert value("rtfx", THREE, THREE, **options) is None
