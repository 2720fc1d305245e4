"""A stored score is the one that the same files give without a database."""

import json
from pathlib import Path

import pytest

import harness
from harness import HarnessError
from harness.measures import meaning
from harness.store.database import Database
from harness.workflow.project.snapshot import take_snapshot
from tests.examples import add_set, texts, write_jsonl
from tests.store.inspection import query

MEETING = """\
m1 1 ann 0 4 shall we start now
m1 1 bob 3 6 yes <beep> let us start
m2 1 ann 0 2 good morning
"""
HEARD = [
    ("m1", "x", 0.1, 2.0, "shall we"),
    ("m1", "y", 2.5, 6.0, "start now yes let us"),
    ("m2", "x", 4.0, 5.0, "good mourning"),
]
TURNS = "SPEAKER r1 1 0 5 <NA> <NA> A <NA> <NA>\nSPEAKER r1 1 5 {} <NA> <NA> B <NA> <NA>\n"

CASES = {
    "overlap": "ref.stm heard.json --collar 1 --drop <beep> --measure all",
    "no words": "ref.rttm heard.rttm --uem nine.uem",
    "languages": "ref.jsonl heard.jsonl",
}


@pytest.fixture
def files(here):
    Path("ref.stm").write_text(MEETING)
    keys = "session_id", "speaker", "start_time", "end_time", "words"
    Path("heard.json").write_text(json.dumps([dict(zip(keys, x, strict=True)) for x in HEARD]))
    Path("ref.rttm").write_text(TURNS.format(5))
    Path("heard.rttm").write_text(TURNS.format(3))
    Path("eight.uem").write_text("r1 1 0 8\n")
    Path("nine.uem").write_text("r1 1 0 9\n")
    said = {"a": "er singt gut", "b": "um hello", "c": "你好世界"}
    write_jsonl("ref.jsonl", said, lang=["de", "en", "zh"])
    write_jsonl("heard.jsonl", {"a": "singt gut", "b": "hello", "c": "你好"})


@pytest.mark.parametrize("case", CASES)
def test_a_stored_score_is_that_of_the_files_also_in_a_copy(files, db, cli, case):
    reference, output, options = f"{CASES[case]} ".split(" ", 2)
    expected = cli(f"score {CASES[case]} --json").data
    cli(f"testset add s {reference} {options} --db", db)
    cli(f"run add m {output} --testset s --db", db)
    cli("db copy copy.db --db", db)
    [stored] = cli("run list --json --db copy.db").data
    for key in ("signature", "wer", "errors", "reference_words", "measures"):
        assert stored[key] == expected[key]
    assert json.loads(query(db, "SELECT measures FROM run_results")[0][0]) == expected["measures"]
    cli("db check --db copy.db")

    cli("export testset s --out s.csv --db", db)
    assert cli("testset update s s.csv --json --db", db).data["changes"] == []


def test_outputs_cut_by_another_uem_are_not_scored(files, cli):
    cli("testset add s ref.rttm --uem eight.uem")
    assert cli("run add m heard.rttm --testset s --json").data["measures"] == {"der": 0}
    assert cli("testset update s ref.rttm --json").data["changes"] == []
    [moved] = cli("testset update s ref.rttm --uem nine.uem --json").data["rescored"]
    assert not moved["after"]["comparable"]
    assert cli("run add m heard.rttm --testset s --append --json").data["measures"]["der"] == 1 / 9
    row = json.loads(cli("export results m --testset s").stdout)
    assert (row["missed_seconds"], row["speech_seconds"]) == (1, 9)


@pytest.mark.parametrize("line", ["run add m heard.rttm --testset s", "testset update s"])
def test_a_uem_that_would_have_no_effect_is_refused(files, cli, line):
    cli("testset add s ref.rttm")
    assert "--uem" in cli(f"{line} --uem nine.uem", code=2).stderr


@pytest.fixture
def model(monkeypatch):
    """A stand-in for the model of meaning, which notes each use. Its distance is the WER."""

    class Model:
        name, uses = "first", 0

    def direct(run):
        Model.uses += 1
        return run.tally.errors, run.tally.reference_words

    def signature():
        if Model.name is None:
            raise HarnessError("the model is not on this machine")
        return f"meaning:{Model.name}"

    monkeypatch.setattr(meaning, "direct", direct)
    monkeypatch.setattr(meaning, "table", lambda run: ())
    monkeypatch.setattr(meaning, "signature", signature)
    return Model


def distances(project):
    return [run.score.measures.get("meaning_distance") for run in project.runs.list()]


def test_a_costly_measure_is_computed_once_and_then_read(here, cli, model):
    project = add_set(harness.Project(), v1=1, v2=2)
    project.runs.add("v2", texts([2] * 20), "calls", measures=["meaning_distance"])
    model.name = None
    for line in ("db check", "db rescore", "history --where speaker=s1", "report --out a.html"):
        cli(line)
    cli("gate v2 --baseline v1", code=1)
    shown = cli("run show v2 --testset calls --json").data
    assert shown["measures"] == {"meaning_distance": 0.2}
    assert shown["signature"].endswith("|meaning:first")
    assert (distances(project), model.uses) == ([None, 0.2], 1)
    project.testsets.update("calls", patch={"u0": "red"})
    assert (distances(project), model.uses) == ([None, None], 1)


def test_a_test_set_that_names_a_costly_measure_keeps_it_current(here, model):
    project = add_set(harness.Project(), v1=1)
    project.testsets.update("calls", measures=["meaning_distance"])
    project.runs.add("v2", texts([2] * 20), "calls")
    project.db.rescore()
    project.runs.show("v2", "calls")
    assert (distances(project), model.uses) == ([0.1, 0.2], 2)


def test_values_of_two_models_of_meaning_are_not_listed_together(here, model):
    project = add_set(harness.Project())
    project.runs.add("v1", texts([1] * 20), "calls", measures=["meaning_distance"])
    model.name = "second"
    project.runs.add("v2", texts([2] * 20), "calls", measures=["meaning_distance"])
    assert distances(project) == [None, 0.2]
    model.name = "third"
    with pytest.raises(HarnessError, match="another model"):
        project.history(measures=["meaning_distance"])


def test_a_run_that_lacks_new_rows_keeps_the_counts_of_the_others(db):
    project = add_set(harness.Project(db), count=2, v1=3)
    project.testsets.update("calls", texts([0] * 3))
    with take_snapshot(Database(db)) as snapshot:
        counts = snapshot.partial_counts(snapshot.store.run("v1", "calls"))
    assert counts.tolist() == [10, 10, 0, 3, 3, 0, *[0] * 6]
    assert query(db, "SELECT * FROM utterance_results") == []
    assert project.db.check().problems == []
