"""Opening, upgrading, checking and copying databases."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic.config import Config
from alembic.script import ScriptDirectory

import harness
from harness import HarnessError
from harness.store import migrating, schema
from tests.examples import add_set, texts, write_jsonl
from tests.store.inspection import connected, contents, execute


def test_a_new_database_has_the_latest_revision():
    config = Config()
    config.set_main_option("script_location", migrating.SCRIPTS)
    assert ScriptDirectory.from_config(config).get_heads() == [schema.REVISION]


def test_an_older_schema_is_upgraded_after_a_backup(db, next_release, caplog):
    add_set(harness.Project(db), v1=1)
    before, first = contents(db), schema.REVISION
    next_release()
    assert [run.wer for run in harness.Project(db).runs.list()] == [0.1]
    assert "backup" in caplog.text
    assert contents(db)["output_texts"] == before["output_texts"]
    if "://" in db:
        with connected(db) as connection:
            saved = connection.exec_driver_sql(f"SELECT model FROM asr_harness_backup_{first}.runs")
            assert saved.all() == [("v1",)]
    else:
        assert contents(f"{db}.schema-{first}.bak") == before


@pytest.mark.parametrize("problem", ["newer", "another program"])
def test_a_database_that_is_not_ours_to_change_is_refused(db, problem):
    if problem == "newer":
        add_set(harness.Project(db))
        execute(db, f"UPDATE {schema.revision.name} SET version_num = '9999'")
    else:
        execute(db, "CREATE TABLE runs (id INTEGER PRIMARY KEY)")
    before = contents(db)
    for action in (harness.Project(db).history, lambda: add_set(harness.Project(db), "new")):
        with pytest.raises(HarnessError, match=problem):
            action()
    assert contents(db) == before


@pytest.mark.parametrize("content", [b"x", b"id,text\n" * 500, b"SQLite format 3\0" + b"?" * 5000])
def test_a_file_that_is_no_database_is_left_untouched(here, content):
    Path("notes.db").write_bytes(content)
    with pytest.raises(HarnessError, match=r"notes\.db"):
        add_set(harness.Project("notes.db"))
    assert [path.read_bytes() for path in here.iterdir()] == [content]


def test_reading_creates_nothing(db, here):
    with pytest.raises(HarnessError, match="there is no database"):
        harness.Project(db).history()
    assert not list(here.iterdir())
    assert not contents(db)


def test_threads_can_create_databases_at_once(here):
    with ThreadPoolExecutor(6) as pool:
        projects = list(
            pool.map(lambda n: add_set(harness.Project(f"{n % 3}.db"), f"s{n}"), range(6))
        )
    assert [len(project.testsets.list()) for project in projects] == [2] * 6


def test_awkward_text_behaves_the_same_in_both(db):
    project, odd = (
        harness.Project(db),
        "a\0b '); DROP TABLE runs; -- \\u0000 %s :x \uffff0000 \U0001f600",
    )
    project.testsets.add("'; --", {odd: odd}, {odd: [odd]}, normalizer="none")
    run = project.runs.add("%_", {odd: odd}, "'; --", notes=odd + "\ud800", meta={odd: odd})
    stored = project.testsets.references("'; --")
    assert (stored.ids, stored.texts, stored.fields) == ([odd], [odd], {odd: [odd]})
    assert (run.wer, run.notes, run.meta) == (0, odd + "\ud800", {odd: odd})
    before = contents(db)
    with pytest.raises(HarnessError, match="lone surrogate"):
        project.runs.add("v2", {odd: "go \ud800"}, "'; --")
    for name in ("v\0", "v\ud800"):
        with pytest.raises(HarnessError, match="cannot name"):
            project.runs.add(name, {odd: "go"}, "'; --")
        with pytest.raises(HarnessError, match="no model"):
            project.gate(name)
    assert contents(db) == before


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE scores SET substitutions = 0",
        "UPDATE counts SET deletions = 1 WHERE position = 3",
        "UPDATE output_texts SET text = replace(text, 'wrong', 'red')",
        "UPDATE reference_texts SET fields = '[1'",
        "UPDATE scores SET tally = substr(tally, 2)",
        "DELETE FROM output_texts WHERE position = 3",
        "DELETE FROM reference_texts",
    ],
)
def test_check_finds_damage(db, cli, damage):
    add_set(harness.Project(db), v1=1)
    cli("db check --db", db)
    execute(db, damage)
    assert "'v1' on 'calls'" in cli("db check --db", db, code=2).stdout


def test_damaged_tokens_are_found_and_made_again(db, cli):
    project = add_set(harness.Project(db), v1=1)
    execute(db, "UPDATE reference_forms SET forms = substr(forms, 2)")
    assert "stored tokens" in cli("db check --db", db, code=2).stdout
    project.db.rescore()
    assert project.db.check().problems == []


def test_removed_text_leaves_the_file(here):
    project = add_set(harness.Project(), v1=1)
    assert b"wrong green" in project.path.read_bytes()
    project.testsets.remove("calls")
    assert b"wrong green" not in project.path.read_bytes()
    assert sum(map(len, contents(str(project.path)).values())) == 1


def test_a_copy_moves_the_whole_project_either_way(here, new_postgresql):
    add_set(harness.Project("first.db"), v1=1, v2=2).baselines.set("v1", reason="released")
    server = new_postgresql()
    harness.Project("first.db").db.copy(server)
    harness.Project(server).db.copy("second.db")
    assert contents("first.db") == contents(server) == contents("second.db")
    assert harness.Project(server).runs.add("v3", texts([3] * 20), "calls").wer == 0.3
    with pytest.raises(HarnessError, match="already holds"):
        harness.Project("first.db").db.copy(server)


def test_rows_that_the_server_refuses_leave_nothing_stored(here, cli, new_postgresql):
    project = add_set(harness.Project(server := new_postgresql()))
    execute(server, "ALTER TABLE output_texts ADD CHECK (position < 5)")
    file = write_jsonl("v1.jsonl", texts([1] * 20))
    refusal = cli(f"run add v1 {file} --testset calls --db", server, code=2).stderr
    assert "Nothing was changed" in refusal
    assert project.runs.list() == []
