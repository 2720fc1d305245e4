"""Gating files: those that a policy names, and their times and numeric fields."""

from pathlib import Path

import pytest

from harness import HarnessError
from harness.workflow.policy_files import compare_testsets
from tests.examples import texts, write_jsonl

FILES = "new.jsonl --baseline old.jsonl --reference ref.jsonl"


def describe(name, old, new, more=""):
    """Write a test set's files under ci/, and add it to the policy there."""
    Path("ci").mkdir(exist_ok=True)
    lines = [f"[testsets.{name}]", more]
    for role, errors in ("reference", [0] * len(old)), ("baseline", old), ("candidate", new):
        write_jsonl(f"ci/{name}.{role}.jsonl", texts(errors))
        lines.append(f'{role} = "{name}.{role}.jsonl"')
    with Path("ci/policy.toml").open("a") as policy:
        print(*lines, sep="\n", file=policy)


def test_the_worst_test_set_decides_and_no_database_is_made(cli):
    describe("calls", [3] * 20, [1] * 20)
    describe("german", [1] * 20, [2] * 20, 'language = "de"\nnormalizer = "basic"')
    found = cli("gate --policy ci/policy.toml --json --report out.html", code=1).data
    assert [each["verdict"] for each in found["testsets"]] == ["pass", "regressed"]
    assert found["summary"].startswith("the candidate should not replace the baseline: on german")
    signature = found["testsets"][1]["candidate"]["signature"]
    assert "basic" in signature and "lang:de" in signature
    assert found["summary"] == compare_testsets("ci/policy.toml").headline
    assert cli("report --policy ci/policy.toml --out a.html --json").data["verdict"] == "regressed"
    assert not list(Path().rglob("*.db"))
    narrowed = cli("gate --policy ci/policy.toml --testset calls --json").data
    assert narrowed["left_out"] == ["german is left out by --testset."]


def test_the_test_sets_share_one_correction(here):
    describe("small", [1] * 5, [2] * 5)  # p = 1/32
    assert compare_testsets("ci/policy.toml").verdict == "regressed"
    describe("calls", [3] * 20, [1] * 20)
    assert compare_testsets("ci/policy.toml").verdict == "inconclusive"


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("[testsets.phone]\nmax_wer = 0.1", "does not name its files"),
        ('[testsets.phone]\nreference = "a.jsonl"', "needs baseline and candidate"),
        ('role = "inform"', "no test set gates"),
        ('missing = "skip"', "expected one of"),
        ('metadata = "gone.csv"', "gone.csv"),
    ],
)
def test_nothing_that_the_policy_asks_for_is_passed_over(here, more, message):
    describe("calls", [3] * 20, [1] * 20)
    with Path("ci/policy.toml").open("a") as policy:
        policy.write(more)
    with pytest.raises(HarnessError, match=message):
        compare_testsets("ci/policy.toml")


@pytest.mark.parametrize(
    "more", ["v2", "--baseline v1", "--language de", "--record", "--testset cals", FILES]
)
def test_options_that_would_not_apply_are_refused(cli, more):
    describe("calls", [3] * 20, [1] * 20)
    cli(f"gate --policy ci/policy.toml {more}", code=2)


def write_files(**columns):
    write_jsonl("ref.jsonl", texts([0] * 20), duration=[10] * 20, first_token_ms=[1] * 20)
    write_jsonl("old.jsonl", texts([2] * 20))
    write_jsonl("new.jsonl", texts([1] * 20), **columns)


@pytest.mark.parametrize(
    ("values", "limit", "code"),
    [
        ([100] * 20, "max = 300", 0),
        ([100] * 18 + [900] * 2, "max = 300", 1),
        ([100] * 18 + [None] * 2, "max = 300", 2),
        ([100] * 18 + ["timeout"] * 2, "max = 300", 2),
        ([None] * 20, "max = 300", 2),
        ([-0.2] * 20, "min = -0.5", 0),
        ([-0.7] * 20, "min = -0.5", 1),
    ],
)
def test_a_numeric_field_is_gated_on_every_output(cli, values, limit, code):
    write_files(first_token_ms=values)
    Path("policy.toml").write_text(f'[measures]\n"first_token_ms:p95" = {{ {limit} }}')
    cli(f"gate {FILES} --policy policy.toml", code=code)


@pytest.mark.parametrize(("seconds", "code"), [(5, 0), (50, 1)])
def test_the_processing_time_is_the_candidates(cli, seconds, code):
    write_files()
    Path("policy.toml").write_text("measures.rtfx = { min = 20 }")
    line = f"gate {FILES} --policy policy.toml --processing-time {seconds} --json"
    speed = cli(line, code=code).data["testsets"][0]["measures"]["rtfx"]
    assert (speed["baseline"], speed["candidate"]) == (None, 200 / seconds)


def test_sensitivity_leaves_out_a_normalizer_for_another_language(here):
    describe("german", [3] * 20, [1] * 20, 'language = "de"')
    tried = compare_testsets("ci/policy.toml", sensitivity=True).sensitivity
    assert "basic" in tried and "leaderboard" not in tried


def test_a_pattern_that_drops_all_speech_passes_nothing(cli):
    write_files()
    assert "leaves no word" in cli(f"gate {FILES} --drop '.*'", code=2).stderr
    write_jsonl("ref.jsonl", dict.fromkeys(texts([0] * 20), "NOSPEECH"))
    cli(f"gate {FILES} --drop NOSPEECH")
