"""Recorded decisions and waivers."""

from pathlib import Path

import pytest

import harness
from harness import HarnessError
from tests.examples import add_set, texts


@pytest.fixture
def project(here, monkeypatch):
    monkeypatch.setenv("LOGNAME", "ci")
    project = add_set(harness.Project(), v0=1, v1=2, v2=3)
    project.baselines.set("v1")
    return project


def test_only_record_writes_and_the_record_outlives_everything(project, cli):
    Path("policy.toml").write_text('max_wer = "25%"')
    before = project.path.read_bytes()
    cli("gate v2 --policy policy.toml", code=1)
    assert project.path.read_bytes() == before
    cli("gate v2 --policy policy.toml --record", code=1)
    project.testsets.remove("calls")
    [record] = cli("decision list v2 --json").data
    assert (record["model"], record["verdict"], record["user"]) == ("v2", "regressed", "ci")
    assert record["policy"].endswith("policy.toml")
    [calls] = record["testsets"]
    assert (calls["name"], calls["version"], calls["baseline_model"]) == ("calls", 1, "v1")
    assert (calls["baseline"]["wer"], calls["candidate"]["wer"]) == (0.2, 0.3)
    assert calls["policy"]["max_wer"] == "25%"
    assert "v2: regressed" in cli("decision list").stdout


@pytest.mark.parametrize("recorded", [False, True])
def test_a_waiver_lets_the_gate_pass(project, cli, recorded):
    cli("gate v2", *["--record"] * recorded, code=1)
    assert "waived (was regressed)" in cli("decision waive v2 --reason cheaper").stdout
    data = cli("gate v2 --record --json").data
    assert (data["verdict"], data["waiver"]["reason"]) == ("waived", "cheaper")
    assert [each.reason for each in project.decisions.list()][-2:] == ["cheaper", None]
    assert "nothing to waive" in cli("decision waive v2 --reason again", code=2).stderr


def test_it_is_the_recorded_decision_that_is_waived(project, cli):
    cli("gate v2 --baseline v0 --record", code=1)
    cli("decision waive v2 --reason cheaper")
    cli("gate v2 --baseline v0")
    cli("gate v2", code=1)


def add_anew(project):
    """The same outputs and version number, with other references."""
    project.testsets.remove("calls")
    project.testsets.add(
        "calls", texts([0] * 20, 11), {"speaker": [f"s{n % 10}" for n in range(20)]}
    )
    for model, errors in [("v1", 2), ("v2", 3)]:
        project.runs.add(model, texts([errors] * 20), "calls")
    project.baselines.set("v1")


CHANGES = {
    "test set": add_anew,
    "run": lambda p: p.runs.add("v2", texts([4] * 20), "calls", replace=True),
    "its baseline's run": lambda p: p.runs.add(
        "v1", texts([1] * 20), "calls", replace=True, yes=True
    ),
    "version": lambda p: p.testsets.update("calls", patch={"u0": "red green"}),
    "baseline": lambda p: p.baselines.set("v0"),
    "policy": lambda p: Path("pyproject.toml").write_text('[tool.asr-harness]\nmax_wer = "90%"'),
}


@pytest.mark.parametrize("change", CHANGES)
def test_any_change_voids_a_waiver(project, change):
    project.decisions.waive("v2", "cheaper")
    assert project.gate("v2").verdict == "waived"
    CHANGES[change](project)
    assert project.gate("v2").verdict == "regressed"
    project.decisions.waive("v2", "still cheaper")
    assert project.gate("v2").waiver.reason == "still cheaper"


@pytest.mark.parametrize("change", ["run", "its baseline's run", "version", "baseline"])
def test_a_recorded_verdict_that_no_longer_stands_cannot_be_waived(project, change):
    project.decisions.record(project.gate("v2"))
    CHANGES[change](project)
    with pytest.raises(HarnessError, match="--record` again"):
        project.decisions.waive("v2", "cheaper")


@pytest.mark.parametrize(
    "line", ["v0 --reason x", "v1 --reason x", "v9 --reason x", "v2 --reason ' '"]
)
def test_a_pass_an_error_and_a_blank_reason_are_not_waived(project, cli, line):
    cli(f"decision waive {line}", code=2)
    assert project.decisions.list() == []
