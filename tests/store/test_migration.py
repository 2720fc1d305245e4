"""Opening a database that release 0.1.0 wrote."""

import json
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, insert, inspect

import harness
from harness.store import migrating, schema
from tests.examples import add_set
from tests.store.inspection import RELEASED, connected, contents, execute, query, unpack_released

SAID = json.loads((RELEASED / "0001.json").read_text("utf-8"))
"""What that release printed about the database."""


@pytest.fixture
def old(db):
    unpack_released(db if "://" not in db else "file.db")
    if "://" in db:
        with connected(db) as connection:
            attributes = {"connection": connection, "version_table": schema.revision.name}
            config = Config(attributes=attributes)
            config.set_main_option("script_location", migrating.SCRIPTS)
            command.upgrade(config, "0001")
            (tables := MetaData()).reflect(connection)
            rows = contents("file.db")
            for table in tables.sorted_tables:
                if table.name != schema.revision.name:
                    connection.execute(insert(table), rows[table.name])
                if "id" in table.c:
                    connection.exec_driver_sql(f"SELECT setval('{table.name}_id_seq', 100)")
    return db


def assert_still_says(now, then):
    """Keys may be added, and a signature names the normalizer's present revision."""
    for new, was in zip(now, then, strict=True):
        kept = was.keys() - {"signature", "earlier_versions"}
        assert {key: new[key] for key in kept} == {key: was[key] for key in kept}


def test_every_run_baseline_and_version_is_as_that_release_showed_it(old, cli):
    assert_still_says(cli("run list --json --db", old).data, SAID["runs"])
    assert_still_says(cli("baseline show --json --db", old).data, SAID["baselines"])
    shown = cli("testset show calls --json --db", old).data
    assert_still_says([shown], [SAID["calls"]])
    assert_still_says(shown["earlier_versions"], SAID["calls"]["earlier_versions"])
    check = harness.Project(old).db.check()
    assert (check.problems, check.outdated) == ([], 0)


def test_sql_shows_the_results_as_soon_as_any_command_has_opened_it(old, cli):
    cli("testset list --db", old)
    expected = [(r["testset"], r["model"], r["wer"]) for r in SAID["runs"] if r["comparable"]]
    assert sorted(query(old, "SELECT testset, model, wer FROM run_results")) == sorted(expected)
    assert query(old, "SELECT notes FROM runs WHERE model = 'old'") == [("12",)]


def test_retired_ids_and_fields_are_kept(old):
    project = harness.Project(old)
    assert project.testsets.references("calls").fields == {
        "speaker": ["s2", "s1", None],
        "duration": [1.5, 2, 2.5],
        "loud": [None, True, None],
    }
    first = query(old, "SELECT text FROM reference_texts WHERE id = 'retired'")
    assert first == [("lock it\uffff0000 now \uffffffff0000",)]
    project.testsets.update("calls", {"a": "open a north gate", "b": "shut", "retired": "lock it"})
    assert project.runs.load("old", "calls").outputs.texts[2] == "lock it now"


def test_a_ctm_run_still_knows_the_times_that_cut_it(old):
    Path("new.stm").write_text("r A s 0 2 open { the / a } gate\nr A t 4 6 stop\n")
    assert harness.Project(old).testsets.update("timed", "new.stm").runs[0].after.score is None


def test_text_in_another_language_does_not_get_english_rules(old):
    languages = {each.name: each.language for each in harness.Project(old).testsets.list()}
    assert languages == {"calls": "en", "german": "de", "timed": "en"}


def test_a_field_that_names_the_language_now_sets_it(old):
    german = (
        "(SELECT v.id FROM versions v JOIN testsets t ON t.id = testset_id AND name = 'german')"
    )
    execute(old, f"""UPDATE versions SET field_names = '["locale"]' WHERE id = {german}""")
    fields = json.dumps({"locale": ["de", "nl"]})
    execute(old, f"UPDATE reference_chunks SET fields = '{fields}' WHERE owner_id = {german}")
    record = harness.Project(old).testsets.show("german")
    assert record.fields == ["language"]
    assert "lang:de+nl" in record.signature


def test_it_takes_new_runs_and_removes_old_ones_whole(old):
    project = harness.Project(old)
    assert project.runs.add("v3", ["er singt gut", ""], "german").score.deletions == 12
    for name in ("calls", "timed", "german"):
        project.testsets.remove(name)
    assert [name for name, rows in contents(old).items() if rows] == [schema.revision.name]


@pytest.mark.parametrize("kind", ["migrated", "new"])
def test_the_schema_is_the_same_however_it_was_made(db, kind, request):
    if kind == "migrated":
        request.getfixturevalue("old")
    add_set(harness.Project(db), "more")
    with connected(db) as connection:
        options = {"version_table": schema.revision.name, "compare_type": True}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []
        assert sorted(inspect(connection).get_view_names()) == sorted(schema.VIEWS)
    if "://" not in db:  # Alembic does not compare what keeps ids from being reused.
        found = query(db, "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
        numbered = [
            t.name for t in schema.metadata.sorted_tables if t.primary_key.c.keys() == ["id"]
        ]
        assert sorted(name for (name,) in found) == sorted(numbered)
