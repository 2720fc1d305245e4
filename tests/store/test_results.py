"""What SQL users see, and that a transcript comes back as it went in."""

import pytest

import harness
from harness.scoring.settings import Settings
from harness.store.database import Database
from harness.store.reader import reading
from harness.store.rows import Normalized
from harness.store.writer import writing
from harness.transcripts.model import Region, Segment, TimedWords, Transcripts
from tests.examples import add_set, texts
from tests.store.inspection import execute, query

COUNTS = "reference_words, substitutions, deletions, insertions"


def wers(db):
    return dict(query(db, "SELECT model, wer FROM run_results"))


def test_results_are_plain_rows(db):
    project = harness.Project(db)
    project.testsets.add("set", {"a": "Open the gate.", "b": "stop", "c": "go on"})
    project.runs.add("v1", {"b": "stop it", "a": "open a gate"}, "set", missing="empty")
    columns = f"testset, model, id, reference, output, {COUNTS}, missing"
    assert query(db, f"SELECT {columns} FROM utterance_results ORDER BY id") == [
        ("set", "v1", "a", "Open the gate.", "open a gate", 3, 1, 0, 0, False),
        ("set", "v1", "b", "stop", "stop it", 1, 0, 0, 1, False),
        ("set", "v1", "c", "go on", "", 2, 0, 2, 0, True),
    ]
    totals = query(db, f"SELECT testset, model, {COUNTS}, wer FROM run_results")
    assert totals == [("set", "v1", 6, 1, 2, 1, 4 / 6)]


def test_results_follow_the_latest_version(db):
    project = harness.Project(db)
    project.testsets.add("set", {"a": "one", "b": "red", "c": "blue"})
    project.runs.add("v1", {"a": "one", "b": "bed", "c": "blue"}, "set")
    project.testsets.update("set", {"c": "blue sky", "b": "bed"})
    rows = "SELECT id, reference, output, deletions FROM utterance_results ORDER BY id"
    assert query(db, rows) == [("b", "bed", "bed", 0), ("c", "blue sky", "blue", 1)]
    assert wers(db) == {"v1": 1 / 3}
    project.testsets.update("set", {"c": "blue sky", "b": "bed", "d": "new"})
    assert query(db, rows) == query(db, "SELECT * FROM run_results") == []
    project.runs.add("v1", {"d": "new"}, "set", append=True)
    assert (len(query(db, rows)), wers(db)) == (3, {"v1": 1 / 4})


def test_a_test_set_without_words_has_no_rate(db):
    project = harness.Project(db)
    project.testsets.add("silence", ["", ""])
    project.runs.add("v1", ["thank you", ""], "silence")
    assert wers(db) == {"v1": None}


def test_a_new_run_is_not_shown_beside_scores_of_an_earlier_normalizer(db):
    project = add_set(harness.Project(db), v1=1)
    execute(db, "UPDATE scores SET signature = 'standard:0', substitutions = 0")
    project.runs.add("v2", texts([2] * 20), "calls")
    assert wers(db) == {"v1": 0.1, "v2": 0.2}


@pytest.mark.parametrize("ids", [None, ["a\0", "b"]])
def test_all_that_a_file_says_is_kept(db, ids):
    words = TimedWords(["go", "on\0"], [0.0, 0.5], [0.5, 1.0])
    said = Transcripts(
        "caf\udce9.json",
        ["go on\0", ""],
        ids,
        {"speaker": ["ann", None], "empty": [None, None], "tags": [["x"], []], "n": [1, 2.5]},
        origin="4f2a",
        alternatives=True,
        caseless_ids=True,
        ignored=[Region("call", "A", 2.0, 3.5)],
        segments=[[Segment("go on\0", 0.0, 1.0, "ann", "A", words), Segment("")], []],
        audio_paths=["clips/é.wav", None],
        audio_root="/data",
    )
    with writing(Database(db), create=True) as store:
        store.add_version("set", said, Settings(), Normalized("", 2, None))
    with reading(Database(db)) as store:
        assert store.references(store.testset("set")) == said
