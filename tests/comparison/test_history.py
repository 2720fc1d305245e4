"""A stored history through the command line."""

import random
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from harness import Project
from tests.examples import texts

START = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.fixture
def project(here, nights):
    shutil.copy(nights, "asr-harness.db")
    return Project()


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    """Thirty nights: a spike on the 5th, and a lasting step for one accent on the 10th."""
    project, rng = Project(tmp_path_factory.mktemp("nights") / "nights.db"), random.Random(1)
    project.testsets.add("calls", texts([0] * 60), {"accent": ["a", "b"] * 30})
    for night in range(1, 31):
        added = [3 * (night == 5) + 4 * (night >= 10 and row % 2) for row in range(60)]
        outputs = texts([rng.randint(0, 2) + more for more in added])
        time, meta = START + timedelta(night - 1), {"size": "large" if night % 2 else "small"}
        project.runs.add(f"n{night:02}", outputs, "calls", time=time, meta=meta)
    return project.path


def marked(entries, key):
    return {entry["model"]: entry[key] for entry in entries if entry[key]}


def test_steps_and_spikes_are_marked_where_they_begin(project, cli):
    entries = cli("history --json").data
    assert (marked(entries, "step"), marked(entries, "spike")) == (
        {"n10": "worse"},
        {"n05": "worse"},
    )
    assert marked(entries, "step_size")["n10"] == pytest.approx(0.2, abs=0.02)
    assert marked(cli("history --json --where accent=a").data, "step") == {}
    assert marked(cli("history --json --last 21").data, "step") == {"n10": "worse"}


@pytest.mark.parametrize(
    ("options", "models"),
    [
        ("--last 2", ["n29", "n30"]),
        ("--since 2026-01-29", ["n29", "n30"]),
        ("--model 'n?7'", ["n07", "n17", "n27"]),
        ("--meta size=large --last 2", ["n27", "n29"]),
    ],
)
def test_filters(project, cli, options, models):
    assert [entry["model"] for entry in cli(f"history --json {options}").data] == models
    board = cli(f"history --leaderboard --json {options}").data
    assert sorted(each["model"] for each in board["models"]) == models


def test_each_run_is_set_against_the_baseline_even_if_that_is_not_shown(project, cli):
    project.baselines.set("n02", reason="release")
    [entry] = cli("history --json --model n30").data
    assert (entry["baseline_change"], entry["baseline_delta"] > 0.15) == ("worse", True)
    assert [event["kind"] for event in entry["events"]] == ["baseline"]


def test_the_only_model_that_was_rerun_is_not_crowned(project, cli):
    project.testsets.update("calls", texts([0] * 61))
    project.runs.add("n31", texts([9] * 61), "calls")
    board = cli("history --leaderboard --json --last 5").data
    assert board["winner"] is None and "1 of 5 can be ranked" in board["summary"]
    assert [each["tied_with_best"] for each in board["models"]] == [None] * 5


def test_steps_outlive_the_growth_of_their_test_set(project, cli):
    project.testsets.update("calls", texts([0] * 90))
    # The new rows are far harder, which is no step. One on the old rows is.
    for night, errors in (31, 7), (32, 7), (33, 7):
        project.runs.add(f"n{night}", texts([errors] * 60 + [9] * 30), "calls")
    entries = cli("history --json").data
    assert marked(entries, "step") == {"n10": "worse", "n31": "worse"}
    assert marked(entries, "step_size")["n31"] == pytest.approx(0.4, abs=0.02)
    assert marked(entries, "spike") == {"n05": "worse"}
