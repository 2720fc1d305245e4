"""Upgrading a database that an earlier release wrote."""

import logging
import threading
from itertools import pairwise

import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy.exc import DBAPIError

from harness.store import schema
from harness.store.connection import Access, Connection
from harness.store.writer import Writer
from harness.transcripts.errors import HarnessError

log = logging.getLogger("harness")

SCRIPTS = "harness.migrations:"
_alembic = threading.Lock()  # Its context is global.


def upgrade(connection: Connection, name: str, scratch: bool) -> None:
    """Migrate in one transaction. A `scratch` copy gets no backup and no scores."""
    config = Config()
    config.set_main_option("script_location", SCRIPTS)
    with _alembic:
        known = [each.revision for each in ScriptDirectory.from_config(config).walk_revisions()]
    if (revision := connection.revision()) not in known:
        raise HarnessError(
            f"database {name} has schema {revision}, newer than this asr-harness knows "
            f"({schema.REVISION}). It was left untouched. Upgrade asr-harness."
        )
    engine = sqlalchemy.create_engine(
        f"{connection.dialect}://",
        creator=lambda: connection.driver,
        poolclass=sqlalchemy.StaticPool,
    )
    with engine.begin() as alchemy:
        connection.begin(Access.MIGRATE)
        # Another process may have done it while this one waited for the lock.
        if (revision := connection.revision()) == schema.REVISION:
            return
        if not scratch:
            log.warning("upgrading %s; a backup is in %s", name, connection.back_up(revision))
        for view in schema.VIEWS:  # No table can be rebuilt under a view.
            connection.execute(f"DROP VIEW IF EXISTS {view}")
        config.attributes.update(connection=alchemy, version_table=schema.REVISION_TABLE)
        try:
            with _alembic:
                command.upgrade(config, schema.REVISION)
        except DBAPIError as error:
            raise error.orig or error from None
        for statement in schema.CREATE_VIEWS:
            connection.execute(statement)
        if damage := connection.damage():
            raise HarnessError(
                f"database {name} was not upgraded: {damage[0]}. Restore it from a copy."
            )
        _derive(Writer(connection, name), scores=not scratch)
        connection.execute("COMMIT")


def _derive(store: Writer, scores: bool) -> None:
    """Fill in what migrations leave to be worked out from the raw text."""
    for name, latest in store.testsets.items():
        versions = [version for version in store.versions if version.name == name]
        try:
            for previous, version in pairwise([None, *versions]):
                if version and not version.signature:
                    store.describe(version, previous)
            if scores:
                store.rescore(latest, list(store.runs_on(name).values()))
        except HarnessError as error:  # One test set must not keep the others from opening.
            log.warning("%s is not rescored: %s", name, error)
