"""A waiver covers exactly the decision that was waived."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from harness import Project
from harness.gate import Waiver
from tests.examples import add_set, texts

WAIVER = Waiver("release", "agreed for the smaller model", datetime(2026, 3, 1, tzinfo=UTC))


@pytest.fixture
def project(here):
    project = add_set(Project(), v1=1, twin=1, v2=2)
    project.baselines.set("v1")
    return project


def test_a_waived_decision_ships_and_says_what_it_was(project):
    decision = project.gate("v2").waived(WAIVER)
    data = decision.to_dict()
    assert decision and decision.verdict.exit_code == 0
    assert (data["verdict"], data["original_verdict"]) == ("waived", "regressed")
    assert all(text in decision.headline for text in (WAIVER.user, WAIVER.reason, "should not"))
    assert project.gate("twin").waived(WAIVER).verdict == "pass"


def test_what_is_only_shown_leaves_the_fingerprint_alone(project):
    Path("policy.toml").write_text("significance = 0.05  # the default\n")
    same = project.compare("v2", "v1", measures=["cer"], policy="policy.toml")
    assert same.fingerprint == project.gate("v2").fingerprint


CHANGES = {
    "run": lambda p: p.runs.add(
        "v2", {k: t.upper() for k, t in texts([2] * 20).items()}, "calls", replace=True
    ),
    "baseline": lambda p: p.baselines.set("twin"),
    "version": lambda p: p.testsets.update("calls", texts([0] * 19)),
    "references": lambda p: (
        p.testsets.remove("calls"),
        p.testsets.add(
            "calls", texts([0] * 20, 11), {"speaker": [f"s{n % 10}" for n in range(20)]}
        ),
        [p.runs.add(model, texts([n] * 20), "calls") for model, n in (("v1", 1), ("v2", 2))],
        p.baselines.set("v1"),
    ),
    "test sets": lambda p: add_set(p, "phone", v1=1, v2=1).baselines.set("v1"),
    "policy": lambda p: Path("pyproject.toml").write_text("[tool.asr-harness]\nmax_wer = 0.9"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_any_other_decision_has_another_fingerprint(project, change):
    before = project.gate("v2")
    CHANGES[change](project)
    after = project.gate("v2")
    assert after.verdict == before.verdict and after.fingerprint != before.fingerprint


def test_every_output_shows_the_original_verdict_who_and_why(project, cli):
    user = project.decisions.waive("v2", WAIVER.reason).user.lower()
    shown = cli("gate v2 --junit out.xml --markdown out.md --report out.html").stdout
    for text in shown, *(Path(f"out.{kind}").read_text("utf-8") for kind in ("xml", "md", "html")):
        assert all(part in text.lower() for part in ("waived", "regressed", user, WAIVER.reason))


def test_a_waiver_covers_neither_a_wider_gate_nor_a_failure_to_run(project, cli):
    cli("gate v2 --where speaker=s1 --record", code=3)
    project.decisions.waive("v2", "one speaker only")
    assert cli("gate v2 --where speaker=s1 --json").data["verdict"] == "waived"
    cli("gate v2", code=1)
    add_set(project, "phone", v1=1)
    cli("gate v2 --where speaker=s1", code=2)


def test_a_gate_that_fails_to_run_records_nothing(project, cli):
    cli("gate v2 --record --report out.html --audio --no-text", code=2)
    cli("gate v2 --record --report nowhere/out.html", code=2)
    assert project.decisions.list() == []
