"""Upgrading a database that an earlier release wrote."""

import logging
import threading
from itertools import pairwise

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from harness.store import schema
from harness.store.backends import PostgreSQL, SQLite
from harness.store.writer import Writer
from harness.transcripts.errors import HarnessError

log = logging.getLogger("harness")

SCRIPTS = "harness.migrations:"
_alembic = threading.Lock()  # Its context is global.


def upgrade(
    connection: Connection, backend: SQLite | PostgreSQL, revision: str, scratch: bool
) -> None:
    """Migrate within the caller's transaction. A `scratch` copy gets no backup and no scores."""
    config = Config(attributes={"connection": connection, "version_table": schema.revision.name})
    config.set_main_option("script_location", SCRIPTS)
    with _alembic:
        scripts = ScriptDirectory.from_config(config).walk_revisions()
        if revision not in [script.revision for script in scripts]:
            raise HarnessError(
                f"database {backend.name} has schema {revision}, newer than this asr-harness knows "
                f"({schema.REVISION}). It was left untouched. Upgrade asr-harness."
            )
        if not scratch:
            backup = backend.back_up(connection, revision)
            log.warning("upgrading the schema of %s; a backup is in %s", backend.name, backup)
        for view in schema.VIEWS:  # No table can be rebuilt under a view.
            connection.exec_driver_sql(f"DROP VIEW IF EXISTS {view}")
        command.upgrade(config, schema.REVISION)
    for statement in schema.CREATE_VIEWS:
        connection.exec_driver_sql(statement)
    if damage := backend.damage(connection):
        raise HarnessError(
            f"database {backend.name} was not upgraded: {damage[0]}. Restore it from a copy."
        )
    store = Writer(connection, backend.name)
    for name, latest in store.testsets.items():
        try:
            versions = [version for version in store.versions if version.name == name]
            for previous, version in pairwise([None, *versions]):
                if version and not version.signature:
                    store.describe(version, previous)
            if not scratch:
                store.rescore(latest, list(store.runs_on(name).values()))
        except HarnessError as error:  # One test set must not keep the others from opening.
            log.warning("%s is not rescored: %s", name, error)
