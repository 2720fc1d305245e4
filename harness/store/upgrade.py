"""Creating and upgrading the schema. Alembic loads slowly, so this is imported only when due."""

import logging
import threading

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from harness.store import schema
from harness.store.backends import PostgreSQL, SQLite
from harness.transcripts.errors import HarnessError

SCRIPTS = "harness.migrations:"
_alembic = threading.Lock()  # Its context is global.


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", SCRIPTS)
    return config


def check_known(revision: str | None, name: str) -> None:
    with _alembic:
        known = [each.revision for each in ScriptDirectory.from_config(_config()).walk_revisions()]
    if revision is not None and revision not in known:
        raise HarnessError(
            f"database {name} has schema {revision}, newer than this asr-harness knows "
            f"({schema.REVISION}). It was left untouched. Upgrade asr-harness."
        )


def upgrade(connection: Connection, backend: SQLite | PostgreSQL, revision: str | None) -> None:
    """Migrate within the caller's transaction, so that a failure leaves the old schema."""
    check_known(revision, backend.name)
    if revision is not None:
        backup = backend.back_up(connection, revision)
        logging.getLogger("harness").warning(
            "upgrading %s to schema %s; a backup is in %s", backend.name, schema.REVISION, backup
        )
    config = _config()
    config.attributes.update(connection=connection, version_table=schema.VERSION_TABLE)
    with _alembic:
        command.upgrade(config, schema.REVISION)
    if damage := backend.damage(connection):
        raise HarnessError(
            f"database {backend.name} was not upgraded: {damage[0]}. Restore it from a copy."
        )
