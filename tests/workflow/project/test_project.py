"""Test sets, runs, baselines and history in a database."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest

import harness
from harness import HarnessError
from harness.scoring import settings
from harness.scoring.signatures import renewed
from tests.examples import add_set, sentence, texts, write_jsonl


@pytest.fixture
def project(here):
    return add_set(harness.Project(), v1=2, v2=3)


def wers(project):
    return {run.model: run.wer for run in project.runs.list()}


def test_adding_the_same_content_changes_nothing(project):
    before = project.path.read_bytes()
    add_set(project, v1=2)
    project.runs.add("v1", dict(reversed(texts([2] * 20).items())), "calls", notes="again")
    assert project.path.read_bytes() == before


def test_other_content_needs_replace(project):
    with pytest.raises(HarnessError, match="--replace"):
        project.runs.add("v1", texts([1] * 20), "calls")
    with pytest.raises(HarnessError, match="testset update"):
        project.testsets.add("calls", texts([1] * 20))
    project.runs.add("v1", texts([1] * 20), "calls", replace=True)
    assert list(wers(project).items()) == [("v1", 0.1), ("v2", 0.3)]


def test_an_update_rescores_and_says_what_moved(project):
    update = project.testsets.update("calls", texts([2] * 20))
    assert update.changes == ["20 utterances with new text"]
    assert [(m.before.wer, m.after.wer) for m in update.runs] == [(0.2, 0), (0.3, 0.1)]
    assert [each.version for each in project.testsets.versions("calls")] == [1, 2]
    assert project.testsets.update("calls", texts([2] * 20)).changes == []


def test_an_update_keeps_what_it_is_not_given(project):
    project.testsets.update("calls", normalizer="basic", keywords=["red"])
    record = project.testsets.update("calls", metadata={"line": ["a", "b"] * 10}).testset
    assert (record.normalizer, record.fields, record.version) == ("basic", ["speaker", "line"], 3)
    assert project.runs.list("v1")[0].score.measures["keyword_recall"] == 0


def test_removed_ids_drop_out_and_can_return(project):
    project.runs.add("v3", texts([0] * 10 + [5] * 10), "calls", processing_time=4)
    project.testsets.update("calls", texts([0] * 10), {"duration": [2] * 10})
    [run] = project.runs.list("v3")
    assert (run.wer, run.rtfx) == (0, None)
    project.testsets.update("calls", texts([0] * 20), {"duration": [2] * 20})
    [run] = project.runs.list("v3")
    assert (run.wer, run.rtfx) == (0.25, 10)


def test_new_ids_make_a_run_not_comparable_until_appended(project):
    project.testsets.update("calls", texts([0] * 22))
    assert [(run.wer, run.lacking) for run in project.runs.list()] == [(None, 2)] * 2
    for refused in (lambda: project.gate("v2", "v1"), lambda: project.baselines.set("v1")):
        with pytest.raises(HarnessError, match=r"not comparable.*--append"):
            refused()
    with pytest.raises(HarnessError, match="'u21'"):
        project.runs.add("v1", {"u20": sentence(2)}, "calls", append=True)
    with pytest.raises(HarnessError, match="changes the stored output"):
        project.runs.add("v1", texts([1] * 22), "calls", append=True)
    project.runs.add("v1", {"u21": sentence(2), "u20": sentence(2)}, "calls", append=True)
    project.runs.add("v2", texts([3] * 22), "calls", append=True)
    assert wers(project) == {"v1": 0.2, "v2": 0.3}


def test_missing_outputs_stay_marked_until_supplied(project):
    project.runs.add("v3", texts([0] * 18) | {"x": ""}, "calls", missing="empty", extra="ignore")
    project.testsets.update("calls", texts([0] * 19))
    [run] = project.runs.list("v3")
    assert run.marks == ["1 missing, scored as empty; 1 extra, ignored"]
    assert "1 missing" in project.gate("v3", "v1").testsets[0].notes[0]
    run = project.runs.add("v3", {"u18": sentence()}, "calls", append=True)
    assert (run.wer, run.score.missing) == (0, 0)


def test_lines_without_ids_may_be_corrected_but_not_moved(here):
    project, lines = harness.Project(), ["open it", "shut it", "lock it"]
    project.testsets.add("lines", lines)
    project.runs.add("v1", lines, "lines")
    for moved in (lines[1:], lines[::-1], ["new", *lines]):
        with pytest.raises(HarnessError, match="have moved"):
            project.testsets.update("lines", moved)
    assert project.testsets.update("lines", [*lines[:2], "lock up"]).runs[0].after.wer == 1 / 6


def test_a_new_signature_rescores_from_raw_text(project, monkeypatch, caplog, request):
    real = settings.get_normalizer

    def next_revision(*arguments, **options):
        rules = real(*arguments, **options)

        def words(text):
            return rules.words(text)[1:]

        return replace(rules, revision="99", words=words, reference_words=words)

    monkeypatch.setattr(settings, "get_normalizer", next_revision)
    renewed.cache_clear()
    request.addfinalizer(renewed.cache_clear)
    decision = project.gate("v2", "v1")
    assert (decision.baseline.wer, decision.candidate.wer) == (1 / 9, 2 / 9)
    assert ":99|" in decision.baseline.signature
    assert "rescored 2 runs" in caplog.text
    assert project.testsets.show("calls").reference_words == 20 * 9
    assert (project.db.check().outdated, project.db.rescore()) == (2, 2)
    assert project.db.check().outdated == 0


def test_a_run_added_again_with_more_fields_gains_them_only_when_replaced(project, caplog):
    caplog.set_level("INFO", "harness")
    file = Path(write_jsonl("v1.jsonl", texts([2] * 20), cost=[3] * 20))
    project.runs.add("v1", file, "calls")
    assert "--replace stores the new details" in caplog.text
    record = project.runs.add("v1", file, "calls", replace=True, measures=["cost:sum"])
    assert record.score.measures == {"cost:sum": 60}


def test_the_stored_baseline_is_the_default(project):
    with pytest.raises(HarnessError, match="no baseline"):
        project.gate("v2")
    project.baselines.set("v1", reason="released")
    assert project.gate("v2").verdict == "regressed"
    with pytest.raises(HarnessError, match="itself the baseline"):
        project.gate("v1")


def test_the_audit_trail_outlives_a_run(project):
    project.baselines.set("v1", reason="first")
    project.baselines.set("v2", reason="second")
    project.runs.remove("v2")
    trail = [(each.model, each.reason, each.current) for each in project.baselines.show()]
    assert trail == [
        ("v1", "first", False),
        ("v2", "second", False),
        (None, "v2 was removed", False),
    ]


def test_nothing_passes_by_omission(project):
    add_set(project, "phone", v1=2)
    project.runs.add("v3", texts([1] * 20), "calls")
    project.baselines.set("v1")
    for candidate, baseline in [("v3", "v1"), ("v1", "v3"), ("v3", None)]:
        with pytest.raises(HarnessError, match="'v3' has no run on test set 'phone'"):
            project.gate(candidate, baseline)
    assert project.gate("v3", testsets=["calls"]).left_out == ["phone is left out by --testset."]
    for role in ("skip", "inform"):
        assert project.gate("v3", policy={"testsets": {"phone": {"role": role}}}).verdict == "pass"
    with pytest.raises(HarnessError, match="nothing to compare"):
        project.gate("v3", policy={"role": "inform"})


@pytest.mark.parametrize(
    "arguments",
    [
        {"candidate": "V2"},
        {"baseline": "v11"},
        {"testsets": ["cals"]},
        {"policy": {"testsets": {"cals": {}}}},
        {"policy": {"pinned": "v11"}},
    ],
)
def test_a_misspelt_name_gets_the_nearest(project, arguments):
    with pytest.raises(HarnessError, match="Did you mean"):
        project.gate(**{"candidate": "v2", "baseline": "v1"} | arguments)


def test_the_worst_test_set_decides_unless_it_only_informs(project):
    add_set(project, "large", 200, v1=9, v2=1)
    assert project.gate("v2", "v1").verdict == "regressed"
    decision = project.gate("v2", "v1", policy={"testsets": {"calls": {"role": "inform"}}})
    assert [each.label for each in decision.testsets] == ["pass", "regressed (informs only)"]
    assert decision.verdict == "pass"


def test_holm_covers_all_test_sets(project):
    project.runs.add("v3", texts([3] * 5 + [2] * 15), "calls")
    assert (project.gate("v3", "v1").verdict, project.gate("v3", "v1").p_value) == (
        "regressed",
        1 / 32,
    )
    add_set(project, "phone", v1=2, v3=2)
    assert project.gate("v3", "v1").verdict == "inconclusive"


def test_small_steps_cannot_add_up(project):
    project.runs.add("v3", texts([3] * 20), "calls")
    project.baselines.set("v1")
    project.baselines.set("v2")
    decision = project.gate("v3")
    assert (decision.verdict, decision.testsets[0].drift.model) == ("pass", "v1")
    pinned = project.gate("v3", policy={"pinned": "v1"})
    assert (pinned.verdict, "against the pinned v1" in pinned.headline) == ("regressed", True)
    steps = [(step.change, step.drift and step.drift.model) for step in project.history()]
    assert steps == [(None, None), ("worse", "v1"), ("same", "v1")]


def test_better_wer_fails_on_speed(project):
    project.testsets.update("calls", metadata={"duration": [5] * 20})
    project.runs.add("v3", texts([1] * 20), "calls", processing_time=25)
    for floor, verdict in [(4, "pass"), (4.1, "regressed")]:
        policy = {"measures": {"rtfx": {"min": floor}}}
        assert project.gate("v3", "v1", policy=policy).verdict == verdict


def test_history_is_in_order_of_time(project):
    project.runs.add("v0", texts([4] * 20), "calls", time=datetime(2020, 1, 1, tzinfo=UTC))
    steps = project.history(measures=["ser"])
    assert [(step.run.model, step.movement) for step in steps] == [
        ("v0", ""),
        ("v1", "-20.00 better (step)"),
        ("v2", "+10.00 worse (so far)"),
    ]
    assert steps[0].run.score.measures == {"ser": 1}


def test_the_leaderboard_weighs_test_sets_alike(project):
    add_set(project, "large", 200, v1=6, v2=1, v3=0)
    averages = {each.model: each.average for each in project.leaderboard().standings}
    assert averages == {"v2": pytest.approx(0.2), "v1": pytest.approx(0.4), "v3": None}
    project.runs.add("v2", texts([1] * 200), "large", trained_on=True, replace=True)
    board = project.leaderboard()
    assert [(each.model, each.average) for each in board.standings[:2]] == [
        ("v1", 0.2),
        ("v2", 0.3),
    ]
    assert board.left_out == {"large": "v2 was trained on it"}


def test_an_audit_needs_no_run(here):
    project = add_set(harness.Project())
    assert project.testsets.audit("calls").duplicate_texts == 1


def test_corrected_text_keeps_its_speakers(project):
    project.testsets.update("calls", dict(reversed(texts([1] + [0] * 18).items())))
    references = project.testsets.references("calls")
    assert references.fields["speaker"] == [f"s{int(key[1:]) % 10}" for key in references.ids]
    assert project.gate("v2", "v1").unit == "speaker"


@pytest.mark.parametrize(("first", "second", "wer"), [("cut", "whole", 0.5), ("whole", "cut", 0)])
def test_timed_words_are_not_scored_as_cut_by_other_times(here, first, second, wer):
    segments = "r A s 0 2 open\nr A s 4 6 gate\n"
    (here / "whole.stm").write_text(segments)
    (here / "cut.stm").write_text(segments + "r A s 2 4 IGNORE_TIME_SEGMENT_IN_SCORING\n")
    (here / "fixed.stm").write_text((here / f"{first}.stm").read_text().replace("gate", "door"))
    (here / "out.ctm").write_text("r A 1 0.1 open\nr A 3 0.1 junk\nr A 5 0.1 gate\n")
    project = harness.Project()
    project.testsets.add("set", f"{first}.stm")
    project.runs.add("v1", "out.ctm", "set")
    assert project.testsets.update("set", "fixed.stm").runs[0].after.score.substitutions == 1
    assert project.testsets.update("set", f"{second}.stm").runs[0].after.score is None
    assert project.runs.add("v1", "out.ctm", "set", append=True).wer == wer
    (here / "out.jsonl").write_text(project.export("set", "v1"))
    assert project.runs.add("copy", "out.jsonl", "set").wer == wer


def test_a_run_that_is_not_comparable_can_be_exported(project):
    project.testsets.update("calls", texts([0] * 21))
    assert len(project.export("calls", "v1").splitlines()) == 20


def test_numpy_texts_are_stored_and_wrong_types_refused(here):
    project = harness.Project()
    project.testsets.add("set", np.array(["open the gate"]))
    assert project.runs.add("v1", np.array(["open a gate"]), "set").wer == 1 / 3
    for options in ({"time": "2024-01-02"}, {"processing_time": [1]}):
        with pytest.raises(HarnessError):
            project.runs.add("v2", ["open"], "set", **options)
