"""No stored data is lost, and no output is given to another utterance, without a refusal."""

import random
from pathlib import Path

import pytest

import harness
from harness import HarnessError
from tests.examples import WORDS, add_set, texts, write_jsonl


@pytest.fixture
def project(here):
    project = add_set(harness.Project(), v1=2, v2=3)
    project.baselines.set("v1", reason="released")
    return project


def test_replacing_a_baseline_asks_and_is_recorded(project, cli):
    write_jsonl("new.jsonl", texts([5] * 20))
    before, line = project.path.read_bytes(), "run add v1 new.jsonl --testset calls --replace"
    assert "--yes" in cli(line, code=2).stderr
    cli(line, code=2, input="n\n")
    with pytest.raises(HarnessError, match=r"baseline.*yes=True"):
        project.runs.add("v1", "new.jsonl", "calls", replace=True)
    assert project.path.read_bytes() == before
    cli(line, "--yes")
    assert "output replaced by new.jsonl" in cli("baseline show").stdout
    assert [(each.model, each.current) for each in project.baselines.show()] == [
        ("v1", False),
        ("v1", True),
    ]


def test_replacing_another_run_or_only_the_notes_does_not_ask(project):
    project.runs.add("v2", texts([5] * 20), "calls", replace=True)
    assert project.runs.add("v1", texts([2] * 20), "calls", replace=True, notes="x").notes == "x"
    assert len(project.baselines.show()) == 1


def test_an_update_that_drops_most_ids_asks(project, cli):
    write_jsonl("fixes.jsonl", texts([1] * 9))
    assert "drops 11 of the 20" in cli("testset update calls fixes.jsonl", code=2).stderr
    with pytest.raises(HarnessError, match="yes=True"):
        project.testsets.update("calls", {f"new{n}": "red" for n in range(20)})
    assert project.testsets.update("calls", texts([0] * 10)).testset.version == 2
    write_jsonl("fixes.jsonl", texts([1] * 2))
    assert cli("testset update calls fixes.jsonl --yes --json").data["utterances"] == 2


@pytest.fixture
def sentences(here):
    rng = random.Random(1)
    said = [" ".join(rng.choice(WORDS) + rng.choice("abcd") for _ in range(9)) for _ in range(90)]
    harness.Project().testsets.add("set", dict(enumerate(said[:40])))
    return said


def test_shifted_outputs_are_not_stored(sentences):
    with pytest.raises(HarnessError, match="belong to other references"):
        harness.Project().runs.add("v1", dict(enumerate(sentences[1:41])), "set")
    assert harness.Project().runs.list() == []


@pytest.mark.parametrize("start", [1, 50])
def test_renumbered_references_are_not_stored(sentences, start):
    project = harness.Project()
    project.runs.add("v1", dict(enumerate(sentences[:40])), "set")
    with pytest.raises(HarnessError, match=r"was not stored.*belong to other references"):
        project.testsets.update("set", dict(enumerate(sentences[start : start + 40])))
    assert project.testsets.show("set").version == 1


@pytest.mark.parametrize("name", ["x.xlsx", "x.parquet"])
def test_an_export_is_never_written_under_the_name_of_another_format(project, cli, name):
    cli("export testset calls --out", name, code=2)
    assert not Path(name).exists()


def test_an_export_is_what_its_name_says(project, cli):
    cli("export testset calls --out x.tsv")
    assert Path("x.tsv").read_text().replace('"', "").startswith("id\ttext\tspeaker")
