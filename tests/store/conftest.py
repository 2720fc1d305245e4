import os
import shutil
import uuid
from pathlib import Path

import harness.migrations
import pytest
from sqlalchemy import NullPool, create_engine, make_url

from harness.store import migrating, schema

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{previous}"


def upgrade():
    # SQLite rebuilds the table for this, which would delete its children with foreign keys on.
    with op.batch_alter_table("runs", table_kwargs={{"sqlite_autoincrement": True}}) as batch:
        batch.alter_column("extra", type_=sa.BigInteger)
        batch.add_column(sa.Column("added", sa.Text))
"""


@pytest.fixture
def new_postgresql():
    """Makes the addresses of new, empty databases on the server in ASR_HARNESS_TEST_POSTGRESQL."""
    if not (server := os.environ.get("ASR_HARNESS_TEST_POSTGRESQL")):
        pytest.skip("no PostgreSQL server: set ASR_HARNESS_TEST_POSTGRESQL to its URL")
    url, names = make_url(server), []
    options = {"isolation_level": "AUTOCOMMIT", "poolclass": NullPool}
    admin = create_engine(url.set(drivername="postgresql+psycopg"), **options)

    def new():
        names.append(f"test_{uuid.uuid4().hex}")
        with admin.connect() as connection:
            connection.exec_driver_sql(f"CREATE DATABASE {names[-1]}")
        return url.set(database=names[-1]).render_as_string(hide_password=False)

    yield new
    with admin.connect() as connection:
        for name in names:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, here):
    """Where a new database goes, of each kind in turn."""
    if request.param == "sqlite":
        return str(here / "project.db")
    return request.getfixturevalue("new_postgresql")()


@pytest.fixture
def next_release(tmp_path_factory, monkeypatch):
    """Call it to become a release with one more migration."""

    def install():
        scripts = tmp_path_factory.mktemp("release") / "migrations"
        shutil.copytree(Path(harness.migrations.__file__).parent, scripts)
        (scripts / "versions/next.py").write_text(NEXT_MIGRATION.format(previous=schema.REVISION))
        monkeypatch.setattr(migrating, "SCRIPTS", str(scripts))
        monkeypatch.setattr(schema, "REVISION", "next")

    return install
