"""Opening, upgrading, checking and copying databases."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import make_url

import harness
from harness import HarnessError
from harness.store import schema, upgrade
from tests.examples import add_set, texts
from tests.store.inspection import connected, contents, execute


def test_the_tables_and_the_migrations_agree(db):
    add_set(harness.Project(db))
    with connected(db) as connection:
        options = {"version_table": schema.VERSION_TABLE, "compare_type": True}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []
    assert ScriptDirectory.from_config(upgrade._config()).get_heads() == [schema.REVISION]


@pytest.mark.parametrize("dump", sorted(Path(__file__).parent.glob("schema-*.sql")), ids=str)
def test_every_released_schema_opens_whole(here, dump):
    with closing(sqlite3.connect("asr-harness.db")) as connection:
        connection.executescript(dump.read_text("utf-8"))
    project = harness.Project()
    runs = [(r.testset, r.model, r.wer, r.marks) for r in project.runs.list()]
    assert runs == [
        ("calls", "v1", 1 / 7, ["former baseline"]),
        ("calls", "v2", 3 / 7, ["baseline", "trained on it", "1 missing, scored as empty"]),
        ("calls", "old", None, ["lacks 1 new id"]),
        ("lines", "v1", 0.5, []),
    ]
    first = project.runs.list("v1", "calls")[0]
    assert (first.notes, first.meta, first.rtfx) == ("first try", {"commit": "4f2a"}, 3)
    assert first.score.measures["keyword_recall"] == 1
    assert [each.reason for each in project.baselines.show()] == ["released", "cheaper"]
    assert [each.utterances for each in project.testsets.versions("calls")] == [2, 3]
    assert project.testsets.references("calls").fields["speaker"] == ["a", "b", None]
    assert project.db.check().problems == []
    assert project.runs.add("v3", ["go on", "stop"], "lines").wer == 1 / 2


def test_an_older_schema_is_upgraded_after_a_backup(db, next_release, caplog):
    add_set(harness.Project(db), v1=1)
    before, first = contents(db), schema.REVISION
    next_release()
    assert [run.wer for run in harness.Project(db).runs.list()] == [0.1]
    assert "backup" in caplog.text
    assert contents(db)["output_chunks"] == before["output_chunks"]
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
        execute(db, f"UPDATE {schema.VERSION_TABLE} SET version_num = '9999'")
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
    project, odd = harness.Project(db), "a\0b '); DROP TABLE runs; -- \\u0000 %s :x \U0001f600"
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
        "UPDATE output_chunks SET texts = replace(texts, 'wrong', 'red')",
        "UPDATE output_chunks SET texts = '[1'",
        "UPDATE scores SET tally = substr(tally, 2)",
        "DELETE FROM output_chunks",
        "DELETE FROM reference_chunks",
    ],
)
def test_check_finds_damage(db, cli, damage):
    add_set(harness.Project(db), v1=1)
    cli("db check --db", db)
    execute(db, damage)
    assert "'v1' on 'calls'" in cli("db check --db", db, code=2).stdout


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


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://me:hunter2@127.0.0.1:1/asr",
        "postgresql://me@127.0.0.1:1/asr?password=hunter2",
        "postgresql://me:a@hunter2@127.0.0.1:1/asr",
        "postgresql://me:hunter2/asr",
        "postgresql:/me:hunter2@127.0.0.1/asr",
        "mysql://me:hunter2@127.0.0.1/asr",
        "host=127.0.0.1 password=hunter2",
    ],
)
def test_a_password_never_reaches_an_error(cli, address):
    assert "hunter2" not in cli("history --db", address, code=2).output


def test_a_password_never_reaches_a_result(cli, new_postgresql):
    server = new_postgresql()
    password = make_url(server).password
    if not password:
        pytest.skip("the server's URL has no password")
    add_set(harness.Project(), v1=1, v2=2)
    printed = cli("db copy", server).output + repr(harness.Project(server))
    printed += cli("report v2 --baseline v1 --out report.html --db", server).output
    printed += cli("gate v9 --db", server, code=2).output
    printed += cli("history --db", server.replace(password, password + "x"), code=2).output
    assert password not in printed + Path("report.html").read_text("utf-8")
