"""Transactions on a database that is ours and up to date."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, column, inspect, select, table
from sqlalchemy.exc import DBAPIError

from harness.store import schema
from harness.store.backends import Access, backend_for
from harness.transcripts.errors import HarnessError

DEFAULT = "asr-harness.db"
ENVIRONMENT_VARIABLE = "ASR_HARNESS_DB"

_REMEDIES = {
    "SQLITE_NOTADB": "It was left untouched. Check --db.",
    "SQLITE_CANTOPEN": "Check that --db names a file in a folder that exists and can be written.",
    "SQLITE_BUSY": "Another command is holding it. Try again.",
    "SQLITE_CORRUPT": "Restore it from a copy.",
    "SQLITE_FULL": "Nothing was changed. Free some disk space and try again.",
}


class DamagedError(HarnessError):
    """Stored data that cannot be what was written."""


class Database:
    def __init__(self, target: str | os.PathLike[str] | None = None) -> None:
        if target is None:
            target = os.environ.get(ENVIRONMENT_VARIABLE) or DEFAULT
        self.backend = backend_for(target)
        self.name = self.backend.name

    @contextmanager
    def transaction(self, access: Access, create: bool = False) -> Iterator[Connection]:
        """Commits at the end unless there is an error. Only `create` makes a new database."""
        if not (create or self.backend.exists()):
            raise self._absent()
        try:
            with self.backend.engine(create).connect() as connection:
                self.backend.begin(connection, access)
                if (revision := self._revision(connection)) != schema.REVISION:
                    if revision is None and not create:
                        raise self._absent()
                    connection.rollback()
                    self._upgrade(connection, revision)
                    self.backend.begin(connection, access)
                yield connection
                connection.commit()
        except DBAPIError as error:
            cause = self.backend.hide_secrets(str(error.orig).strip().split("\n")[0])
            remedy = _REMEDIES.get(
                getattr(error.orig, "sqlite_errorname", ""),
                "Nothing was changed. Check --db, its permissions and its free space.",
            )
            raise HarnessError(f"database {self.name}: {cause}. {remedy}") from None
        except DamagedError as error:
            raise HarnessError(f"database {self.name}: {error}. Restore it from a copy.") from None

    def _revision(self, connection: Connection) -> str | None:
        """`None` for an empty database."""
        inspector = inspect(connection)
        tables = inspector.get_table_names()
        if schema.VERSION_TABLE in tables:
            versions = table(schema.VERSION_TABLE, column("version_num"))
            return str(connection.scalar(select(versions)))
        if tables or inspector.get_view_names():
            raise HarnessError(
                f"database {self.name} belongs to another program and was left untouched. "
                "Give --db one of its own."
            )
        return None

    def _upgrade(self, connection: Connection, revision: str | None) -> None:
        from harness.store.upgrade import check_known, upgrade

        check_known(revision, self.name)
        self.backend.begin(connection, Access.MIGRATE)
        # Another process may have done it while this one waited for the lock.
        if (revision := self._revision(connection)) != schema.REVISION:
            upgrade(connection, self.backend, revision)
        connection.commit()

    def _absent(self) -> HarnessError:
        return HarnessError(
            f"there is no database {self.name}. Check --db and {ENVIRONMENT_VARIABLE}, "
            "or start one with `asr-harness testset add`."
        )
