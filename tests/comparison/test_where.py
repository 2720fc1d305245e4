import pytest

import harness
from harness import HarnessError
from harness.comparison import Where
from tests.examples import add_set, texts

FIELDS = {
    "accent": ["a", "b", "c", None],
    "rate": [8000.0, 8000.0, 16000.0, 8000.0],
    "noisy": [True, False] * 2,
}


@pytest.mark.parametrize(
    ("conditions", "rows"),
    [
        ("accent=a", [0]),
        (["accent=a", "Accent=a"], [0]),
        (["accent=a", "accent=c"], [0, 2]),
        (["accent=a", "accent=c", "rate=8000"], [0]),
        ("accent=", [3]),
        ("noisy=true", [0, 2]),
        ({"rate": 8000, "accent": ["b", "c"]}, [1]),
    ],
)
def test_conditions(conditions, rows):
    assert Where.parse(conditions).rows(FIELDS, 4, "calls") == rows


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ("accent", "FIELD=VALUE"),
        ("acent=a", "Did you mean 'accent'"),
        ("accent=z", "no accent 'z'"),
        (["accent=c", "rate=8000"], "no utterance"),
    ],
)
def test_what_matches_nothing_is_refused(conditions, message):
    with pytest.raises(HarnessError, match=message):
        Where.parse(conditions).rows(FIELDS, 4, "calls")


def test_a_narrowed_gate_says_so_and_lists_what_it_leaves_out(here):
    project = add_set(harness.Project(), v1=2, v2=1)
    project.testsets.add("phone", texts([0] * 40), {"line": ["desk"] * 30 + ["mobile"] * 10})
    project.runs.add("v1", texts([3] * 40), "phone")
    project.runs.add("v2", texts([1] * 30 + [5] * 10), "phone")
    decision = project.gate("v2", "v1", where="line=mobile")
    assert project.gate("v2", "v1").verdict == "pass"
    assert (decision.verdict, decision.candidate.wer) == ("regressed", 0.5)
    assert "phone where line=mobile" in decision.headline
    assert decision.to_dict()["where"] == {"line": ["mobile"]}
    assert decision.left_out == ["calls is left out: no utterance has line=mobile."]


def test_a_field_with_many_values_shows_its_worst_ten(here):
    sides = texts([0] * 240), texts([2] * 240), texts([6] * 4 + [1] * 236)
    decision = harness.compare(*sides, speakers=[f"s{n // 4}" for n in range(240)])
    compared = decision.testsets[0].comparison
    assert (compared.cut_fields, len(compared.slices)) == ({"speaker": 60}, 10)
    assert compared.worst_slices()[0].name == "speaker s0"
