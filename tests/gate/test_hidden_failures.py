"""Candidates that look fine on average, or were never measured, do not pass."""

from pathlib import Path

import pytest

import harness
from harness import HarnessError
from tests.examples import sentence, texts, write_jsonl

pytestmark = pytest.mark.usefixtures("here")


@pytest.fixture
def verdict(cli):
    """Gate the same files through the CLI and the API, which must agree."""

    def run(said, old, new, policy="", **fields):
        sides = [texts(each) if isinstance(each, list) else each for each in (said, old, new)]
        write_jsonl("ref.jsonl", sides[0], **fields)
        write_jsonl("old.jsonl", sides[1])
        write_jsonl("new.jsonl", sides[2])
        Path("policy.toml").write_text(policy or "significance = 0.05")
        line = "gate new.jsonl --baseline old.jsonl --reference ref.jsonl --policy policy.toml"
        try:
            decision = harness.compare(*sides, metadata=fields, policy="policy.toml")
        except HarnessError as error:
            cli(line, code=2)
            return str(error)
        assert (
            cli(line, "--json", code=decision.verdict.exit_code).data["verdict"] == decision.verdict
        )
        return decision.label

    return run


def test_a_copy_of_the_references_is_refused(verdict):
    assert "letter for letter" in verdict([0] * 50, [2] * 50, [0] * 50)
    assert verdict([0] * 50, [2] * 50, [0] * 50, "allow_copy = true") == "pass"
    assert verdict([0] * 50, [2] * 49 + [1], [0] * 50) == "pass"
    assert verdict([0] * 50, [2] * 50, [0] * 49 + [1]) == "pass"


def test_silence_is_no_copy_but_has_no_wer_to_limit(verdict):
    silence = dict.fromkeys(texts([0] * 20), "")
    assert verdict(silence, [0] * 20, silence) == "pass"
    assert "hold no words" in verdict(silence, [0] * 20, [0] * 20, 'max_wer = "15%"')


def test_a_gated_slice_of_three_speakers_is_judged_by_utterance(verdict):
    fields = {"speaker": [n // 10 for n in range(400)], "accent": ["a"] * 30 + ["b"] * 370}
    sides = [0] * 400, [1] * 400, [3] * 30 + [0] * 370
    assert verdict(*sides, **fields) == "pass"
    assert verdict(*sides, 'slices = "accent"', **fields) == "regressed"
    assert verdict(*sides, 'slices = "accent"\nunit = "speaker"', **fields) == "inconclusive"


@pytest.mark.parametrize(("errors", "expected"), [(3, "inconclusive"), (1, "pass")])
def test_a_gated_slice_too_small_to_test_must_stay_within_the_margin(verdict, errors, expected):
    sides = [0] * 90, [1] * 90, [errors] * 2 + [0] * 88
    assert verdict(*sides, 'slices = "accent"', accent=["a"] * 2 + ["b"] * 88) == expected


@pytest.mark.parametrize("accents", [2, 80])
@pytest.mark.parametrize("errors", [2, 5])
def test_an_accent_of_small_speakers_collapses(verdict, accents, errors):
    silent = texts([1] * 800) | dict.fromkeys(texts([0] * 20), "")
    accent = ["gone"] * 20 + [f"a{n % (accents - 1)}" for n in range(780)]
    fields = {"speaker": [n // 2 for n in range(800)], "accent": accent}
    assert verdict([0] * 800, [errors] * 800, silent, **fields) == "inconclusive"


@pytest.mark.parametrize(
    "name", ["user_id", "patient_id", "caller", "recording_name", "Call ID", "source_video_id"]
)
def test_the_usual_names_are_units(name):
    sides = texts([0] * 12), texts([1] * 12), texts([2] * 12)
    assert harness.compare(*sides, metadata={name: list("aabbccddeeff")}).p_value == 2**-6


@pytest.mark.parametrize("name", ["subject", "native_speaker", "user_agent", "call_type"])
def test_a_topic_or_a_kind_is_no_unit(name):
    sides = texts([0] * 12), texts([1] * 12), texts([2] * 12)
    assert harness.compare(*sides, metadata={name: list("aabbccddeeff")}).unit == "utterance"


@pytest.mark.parametrize("noise", [" um", " [noise]"])
def test_a_flood_of_dropped_tokens_is_inconclusive(verdict, noise):
    flood = dict.fromkeys(texts([0] * 30), sentence(1) + noise * 20)
    assert verdict([0] * 30, [1] * 30, flood) == "inconclusive"
    assert verdict([0] * 30, flood, flood) == "pass"
    assert verdict([0] * 30, [1] * 30, dict.fromkeys(flood, sentence(1) + noise)) == "pass"


def test_a_pass_that_the_policy_grants_says_so(verdict):
    label = verdict([0] * 12, [1, 3] * 6, [3, 1] * 6, 'inconclusive = "pass"')
    assert label == "pass (inconclusive, let through by the policy)"
    assert verdict([0] * 12, [3] * 12, [1] * 12, 'inconclusive = "pass"') == "pass"
