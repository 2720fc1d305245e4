"""Verdicts, without a database."""

import random
from pathlib import Path

import pytest

import harness
from harness import HarnessError
from tests.examples import sentence, texts, write_jsonl

pytestmark = pytest.mark.usefixtures("here")


def gate(baseline, candidate, length=10, **options):
    """Each side is the number of errors in each utterance."""
    sides = ([0] * len(baseline), baseline, candidate)
    return harness.compare(*(texts(errors, length) for errors in sides), **options)


def test_significantly_worse_regresses():
    decision = gate([1] * 8, [2] * 8)
    assert (decision.verdict, decision.p_value, decision.unit) == ("regressed", 2**-8, "utterance")
    assert decision.delta == pytest.approx(0.1)
    assert decision.interval == pytest.approx((0.1, 0.1))
    assert not decision


def test_a_model_against_itself_passes_with_p_1():
    decision = gate([1, 3, 0], [1, 3, 0])
    assert (decision.verdict, decision.p_value, decision.interval) == ("pass", 1, None)


def test_not_significantly_worse_is_no_pass():
    decision = gate([1, 3] * 6, [3, 1] * 6)
    assert decision.verdict == "inconclusive"
    assert "times the data) should decide it" in decision.headline


def test_enough_data_rules_out_the_margin():
    assert gate([1, 3] * 600, [3, 1] * 600).verdict == "pass"


def test_too_few_units_pass_only_if_nowhere_worse():
    assert gate([5, 5, 5], [0, 0, 5]).verdict == "pass"
    assert gate([5, 5, 5], [0, 0, 6]).verdict == "inconclusive"
    assert gate([0, 0, 0], [9, 9, 9]).verdict == "inconclusive"


def test_the_tolerance_is_compared_exactly():
    """In floats, 0.13 - 0.12 > 0.01."""
    policy = {"tolerance": "1 point", "margin": "2 points"}
    assert gate([12] * 10, [13] * 10, 100, policy=policy).verdict == "pass"
    assert gate([12] * 10, [13] * 9 + [14], 100, policy=policy).verdict == "regressed"


def test_a_ceiling_needs_no_significance():
    assert gate([3, 3], [2, 2], policy={"max_wer": "20%"}).verdict == "pass"
    assert gate([3, 3], [2, 3], policy={"max_wer": 0.2}).verdict == "regressed"


@pytest.mark.parametrize(("action", "verdict"), [("pass", "pass"), ("fail", "regressed")])
def test_the_policy_decides_what_inconclusive_does(action, verdict):
    decision = gate([1, 3] * 6, [3, 1] * 6, policy={"inconclusive": action})
    assert decision.verdict == verdict
    assert "inconclusive" in decision.headline


@pytest.mark.parametrize(
    ("policy", "verdict"),
    [
        ({}, "inconclusive"),
        ({"inconclusive": "pass"}, "inconclusive"),
        ({"collapse": "fail"}, "regressed"),
        ({"collapse": "pass"}, "pass"),
    ],
)
def test_an_average_does_not_hide_a_collapse(policy, verdict):
    speakers = [f"s{n // 2}" for n in range(200)]
    decision = gate([20] * 200, [81, 81] + [10] * 198, 100, speakers=speakers, policy=policy)
    assert decision.verdict == verdict
    assert [part.name for part in decision.testsets[0].comparison.collapses] == ["speaker s0"]


def test_a_collapse_takes_200_words_and_over_60_points():
    assert gate([20] * 100, [140] + [10] * 99, 200).verdict == "pass"
    assert gate([20] * 100, [141] + [10] * 99, 200).verdict == "inconclusive"
    assert gate([20] * 100, [199] + [10] * 99, 199).verdict == "pass"


@pytest.mark.parametrize(
    ("calls", "speakers", "unit", "units", "caveat"),
    [
        (6, 12, "call", 6, False),
        (12, 6, "speaker", 6, False),
        (4, 12, "speaker", 12, True),
        (2, 4, "utterance", 24, True),
    ],
)
def test_the_unit_is_the_coarsest_that_can_be_significant(calls, speakers, unit, units, caveat):
    metadata = {
        "call": [n % calls for n in range(24)],
        "speaker": [n % speakers for n in range(24)],
    }
    [result] = gate([1] * 24, [2] * 24, metadata=metadata).to_dict()["testsets"]
    assert (result["unit"], result["units"], result["verdict"]) == (unit, units, "regressed")
    assert any("these speakers only" in note for note in result["notes"]) == caveat


def test_a_row_without_the_field_is_a_unit_of_its_own():
    decision = gate([1] * 8, [2] * 8, speakers=["a", "a", "b", "b", None, None, "", float("nan")])
    assert (decision.testsets[0].comparison.units, decision.p_value) == (6, 2**-6)


def test_the_unit_can_be_chosen():
    options = {"speakers": list("aabbccddeeff")}
    assert gate([1] * 12, [2] * 12, unit="utterance", **options).p_value == 2**-12
    with pytest.raises(HarnessError, match="Did you mean 'speaker'"):
        gate([1] * 12, [2] * 12, unit="speakr", **options)


def test_row_order_changes_nothing():
    rng = random.Random(3)
    rows = [(f"u{n}", rng.randint(0, 4), rng.randint(0, 4), f"s{n % 30}") for n in range(200)]

    def result(rows):
        sides = [{row[0]: sentence(row[n] if n else 0) for row in rows} for n in range(3)]
        return harness.compare(*sides, speakers={row[0]: row[3] for row in rows}).to_dict()

    assert result(rows) == result(rows[::-1])


def test_silence_is_gated_on_insertions():
    worse = harness.compare([""] * 8, [""] * 8, ["thank you"] * 8)
    assert (worse.verdict, worse.delta, worse.candidate.wer) == ("regressed", None, None)
    assert harness.compare([""] * 8, ["thank you"] * 8, [""] * 8).verdict == "pass"


def test_a_slice_is_flagged_and_fails_only_if_gated():
    sides = [3] * 100, [5] * 10 + [2] * 90
    options = {"metadata": {"line": ["mobile"] * 10 + ["desk"] * 88 + ["radio"] * 2}}
    decision = gate(*sides, **options)
    slices = {each["value"]: each for each in decision.to_dict()["testsets"][0]["slices"]}
    assert decision.verdict == "pass"
    assert [slices[name]["flagged"] for name in ("mobile", "desk", "radio")] == [True, False, False]
    assert (slices["mobile"]["delta"], slices["mobile"]["p_value"]) == (0.2, 2**-10)
    assert slices["radio"]["too_few_units"]
    assert gate(*sides, policy={"slices": ["line"]}, **options).verdict == "regressed"
    with pytest.raises(HarnessError, match="Did you mean 'line'"):
        gate(*sides, policy={"slices": ["lines"]}, **options)


def test_better_wer_fails_on_keyword_recall():
    said = ["take the red metformin pill now"] * 8
    sides = said, ["take a bed metformin pill now"] * 8, ["take the red methadone pill now"] * 8
    assert harness.compare(*sides, keywords=["metformin"]).verdict == "pass"
    policy = {"measures": {"keyword_recall": True}}
    decision = harness.compare(*sides, keywords=["metformin"], policy=policy)
    assert (decision.verdict, decision.delta < 0) == ("regressed", True)
    assert "keyword_recall fell from 100.00% to 0.00%" in decision.headline


@pytest.mark.parametrize("rule", [{"keyword_recall": True}, {"rtfx": {"min": 2}}])
def test_a_gated_measure_must_be_defined(rule):
    with pytest.raises(HarnessError, match="undefined"):
        gate([2] * 8, [1] * 8, policy={"measures": rule})


def test_a_failure_mode_can_be_capped():
    sides = [sentence()] * 50, [sentence(5)] * 50, [""] + [sentence()] * 49
    for cap, verdict in [(0, "regressed"), (1, "pass"), ("1%", "regressed"), ("2%", "pass")]:
        assert (
            harness.compare(*sides, policy={"failures": {"empty_output": cap}}).verdict == verdict
        )


def test_sensitivity_shows_a_verdict_that_depends_on_the_normalizer():
    sides = ["We sold 20 hats."] * 8, ["We sold 20 cats."] * 8, ["we sold twenty hats"] * 8
    decision = harness.compare(*sides, sensitivity=True)
    verdicts = {name: other.verdict for name, other in decision.sensitivity.items()}
    assert (verdicts["none"], verdicts["standard"]) == ("regressed", "pass")
    assert decision.depends_on_normalizer


def test_the_assertion_says_why():
    gate([2] * 8, [1] * 8).assert_passed()
    with pytest.raises(AssertionError, match=r"(?s)regressed.*10.00% to 20.00%.*S=16 D=0 I=0 N=80"):
        gate([1] * 8, [2] * 8).assert_passed()


def test_nothing_to_compare():
    with pytest.raises(HarnessError, match="nothing to compare"):
        harness.compare([], [], [])


def earnings(data, *systems, **options):
    folder = data / "earnings21" / "short"
    return harness.compare(*(folder / f"{n}.jsonl.gz" for n in ("reference", *systems)), **options)


def test_earnings_google_regresses(data):
    decision = earnings(data, "rev-kaldi", "google")
    assert (decision.verdict, decision.unit) == ("regressed", "call")


def test_earnings_six_calls_at_16_khz_are_judged_by_speaker_if_gated(data):
    for policy, unit, verdict in (
        ({}, "call", "pass"),
        ({"slices": "sample_rate"}, "speaker", "regressed"),
    ):
        decision = earnings(data, "microsoft", "rev-kaldi", policy=policy)
        compared = decision.testsets[0].comparison
        [narrow] = [part for part in compared.slices if part.name == "sample_rate 16000"]
        assert (decision.verdict, narrow.unit) == (verdict, unit)
        assert compared.contributors[0].value.startswith("4346923")


@pytest.mark.parametrize("pair", [("google", "rev-kaldi"), ("amazon", "microsoft")])
def test_earnings_real_fillers_are_no_flood(data, pair):
    assert earnings(data, *pair).verdict == "pass"


def test_a_misspelt_test_set_does_not_escape_its_rules():
    policy = {"testsets": {"calls": {"max_wer": "5%"}, "other": {}}}
    assert gate([1] * 8, [1] * 8, policy=policy, testset="calls").verdict == "regressed"
    assert gate([1] * 8, [1] * 8, policy=policy, testset="other")
    with pytest.raises(HarnessError, match="none for 'callz'"):
        gate([1] * 8, [1] * 8, policy=policy, testset="callz")


@pytest.mark.parametrize("name", ["Speaker", "speaker_id", "client_id", "Speaker Name"])
def test_speakers_are_known_by_the_same_names_as_in_files(name):
    assert gate([1] * 12, [2] * 12, metadata={name: list("aabbccddeeff")}).unit == "speaker"


def test_without_speakers_the_output_says_so():
    assert "count as independent" in " ".join(gate([1] * 8, [2] * 8).testsets[0].notes)


@pytest.mark.parametrize("name", ["Sample Rate", "sample_rate", "sample-rate"])
def test_a_field_may_be_spelled_as_in_any_file(name):
    sides = [2] * 20, [3] * 10 + [0] * 10
    metadata = {"sample rate": [8] * 10 + [16] * 10}
    assert gate(*sides, metadata=metadata, policy={"slices": [name]}).verdict == "regressed"
    assert gate(*sides, metadata=metadata, unit=name).unit == "sample rate"


def test_a_collapse_fails_where_inconclusive_does():
    sides = [100] * 200, [300] + [0] * 199
    options = {"length": 300, "speakers": range(200)}
    assert gate(*sides, **options).verdict == "inconclusive"
    assert gate(*sides, **options, policy={"inconclusive": "fail"}).verdict == "regressed"


def test_a_baseline_without_any_of_the_ids_is_refused():
    with pytest.raises(HarnessError, match="no id in common"):
        harness.compare({"a": "go"}, {"b": "go"}, {"a": "no"}, missing="empty", extra="ignore")


def test_a_statistic_of_a_field_is_gated_by_its_limit():
    said = write_jsonl("ref.jsonl", texts([0] * 8))
    old = write_jsonl("old.jsonl", texts([1] * 8))
    new = write_jsonl("new.jsonl", texts([1] * 8), first_token_ms=[100] * 7 + [900])
    for statistic, verdict in ("p50", "pass"), ("p95", "regressed"):
        policy = {"measures": {f"first_token_ms:{statistic}": {"max": 300}}}
        assert harness.compare(*map(Path, (said, old, new)), policy=policy).verdict == verdict
    with pytest.raises(HarnessError, match="undefined"):
        harness.compare(*map(Path, (said, new, old)), policy=policy)


def test_a_class_of_entities_can_be_gated():
    sides = (
        ["ask a b maria in oslo"] * 8,
        ["ask x y maria in oslo"] * 8,
        ["ask a b mario in oslo"] * 8,
    )
    fields = {"entities": [["maria", "oslo"]] * 8, "entity_classes": [["PERSON", "GPE"]] * 8}
    for kind, verdict in ("PERSON", "regressed"), ("GPE", "pass"):
        policy = {"measures": {f"entity_accuracy:{kind}": True}}
        assert harness.compare(*sides, metadata=fields, policy=policy).verdict == verdict
