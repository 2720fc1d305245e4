"""Which stored test sets and runs the gate asks for."""

import random
import sys

import pytest

from harness import HarnessError, Project
from tests.examples import WORDS, add_set, texts


@pytest.fixture
def project(here):
    project = add_set(Project(), v1=2, v2=1)
    project.baselines.set("v1")
    return project


def test_a_model_is_not_gated_against_itself(project, cli):
    with pytest.raises(HarnessError, match="itself the baseline"):
        project.gate("v2", "v2")
    cli("gate v1 --baseline v1", code=2)


def test_a_test_set_that_the_candidate_was_trained_on_cannot_vouch(project, cli):
    project.runs.add("v3", texts([1] * 20), "calls", trained_on=True)
    assert "v3 was trained on it" in cli("gate v3", code=2).stderr
    add_set(project, "phone", v1=2, v3=1)
    decision = project.gate("v3", "v1")
    assert [each.name for each in decision.testsets] == ["phone"]
    assert decision.left_out == ["calls is left out: v3 was trained on it."]


@pytest.mark.parametrize("runs", [{}, {"v1": 2}, {"other": 2}])
def test_every_test_set_in_the_language_is_asked_for(project, cli, runs):
    add_set(project, "phone", **runs)
    if "other" in runs:
        project.baselines.set("other")
    assert "phone" in cli("gate v2", code=2).stderr
    with pytest.raises(HarnessError, match="phone"):
        project.gate("v2", "v1")
    assert project.gate("v2", testsets=["calls"]).left_out == ["phone is left out by --testset."]
    assert project.gate("v2", policy={"testsets": {"phone": {"role": "skip"}}})


def test_a_test_set_in_another_language_is_only_listed(project):
    project.testsets.add("german", texts([0] * 20), language="de")
    decision = project.gate("v2")
    assert decision and "german" in decision.left_out[0]


def test_a_test_set_that_informs_may_lack_a_gated_measure(project):
    add_set(project, "phone", v1=2, v2=1)
    rules = {"role": "inform", "measures": {"rtfx": {"min": 2}}}
    assert project.gate("v2", "v1", policy={"testsets": {"phone": rules}})


def test_a_pass_that_the_policy_grants_leads_the_result(project):
    add_set(project, "phone")
    project.runs.add("v1", texts([1, 5] * 10), "phone")
    project.runs.add("v2", texts([4, 0] * 10), "phone")
    decision = project.gate("v2", "v1", policy={"inconclusive": "pass"})
    assert (decision.verdict, decision.let_through) == ("pass", True)
    assert "not shown to be safe" in decision.headline


def test_runs_that_were_stored_mispaired_are_refused(project, cli, monkeypatch):
    rng = random.Random(1)
    first, second = ([" ".join(rng.choices(WORDS, k=12)) for _ in range(40)] for _ in range(2))
    with monkeypatch.context() as unchecked:  # As an earlier release stored them.
        for name, module in list(sys.modules.items()):
            if name.startswith("harness.") and "refuse_mispaired" in vars(module):
                unchecked.setattr(module, "refuse_mispaired", lambda *args, **options: None)
        project.testsets.add("shifted", dict(enumerate(first)))
        project.runs.add("v1", dict(enumerate(first[1:] + first[:1])), "shifted")
        project.testsets.add("replaced", dict(enumerate(second)))
        project.runs.add("v1", dict(enumerate(second)), "replaced")
        project.testsets.update("replaced", dict(enumerate(first)))
    for name in "shifted", "replaced":
        project.runs.add("v2", {n: text[:30] for n, text in enumerate(first)}, name)
        assert "other references" in cli(f"gate v2 --baseline v1 --testset {name}", code=2).stderr
