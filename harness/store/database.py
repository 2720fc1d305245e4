"""Transactions on a database that is ours and up to date."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from sqlalchemy import Connection, insert, inspect, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from harness import store
from harness.store import schema
from harness.store.backends import Access, SQLite, backend_for
from harness.store.rows import DamagedError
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


class Database:
    def __init__(self, target: str | os.PathLike[str] | None = None) -> None:
        if target is None:
            target = os.environ.get(ENVIRONMENT_VARIABLE) or DEFAULT
        self.backend = backend_for(target)
        self.name = self.backend.name

    @contextmanager
    def transaction(self, access: Access, create: bool = False) -> Iterator[Connection]:
        """Commit at the end unless there is an error. Only `create` makes a new database."""
        file = self.backend if isinstance(self.backend, SQLite) else None
        if file and not (create or file.path.exists()):
            raise self._absent()
        try:
            with ExitStack() as stack:
                connection = stack.enter_context(self.backend.connect(create))
                self.backend.begin(connection, access)
                if (revision := self._revision(connection)) is None:
                    if not create:
                        raise self._absent()
                    _create(connection)
                elif revision != schema.REVISION:
                    connection.rollback()
                    if scratch := file and access == Access.READ and not file.is_writable():
                        connection = stack.enter_context(file.scratch_copy())
                    self._upgrade(connection, bool(scratch))
                    self.backend.begin(connection, access)
                yield connection
                connection.commit()
        except (DBAPIError, ArgumentError, sqlite3.Error) as error:
            original = getattr(error, "orig", error)
            cause = str(original).strip().split("\n")[0]
            remedy = _REMEDIES.get(
                getattr(original, "sqlite_errorname", ""),
                "Nothing was changed. Check --db, its permissions and its free space.",
            )
            if file and not file.recover():
                remedy += " Its -journal file belongs to it: do not copy one without the other."
            raise HarnessError(f"database {self.name}: {cause}. {remedy}") from None
        except DamagedError as error:
            raise HarnessError(f"database {self.name}: {error}. Restore it from a copy.") from None

    def _revision(self, connection: Connection) -> str | None:
        """Return the schema's revision, or `None` for an empty database."""
        inspector = inspect(connection)
        tables = inspector.get_table_names()
        if schema.revision.name in tables:
            return str(connection.scalar(select(schema.revision)))
        if tables or inspector.get_view_names():
            raise HarnessError(
                f"database {self.name} belongs to another program and was left untouched. "
                "Give --db one of its own."
            )
        return None

    def _upgrade(self, connection: Connection, scratch: bool) -> None:
        self.backend.begin(connection, Access.MIGRATE)
        # Another process may have done it while this one waited for the lock.
        if (revision := self._revision(connection)) != schema.REVISION:
            store.upgrade(connection, self.backend, str(revision), scratch)
        connection.commit()

    def _absent(self) -> HarnessError:
        return HarnessError(
            f"there is no database {self.name}. Check --db and {ENVIRONMENT_VARIABLE}, "
            "or start one with `asr-harness testset add`."
        )


def _create(connection: Connection) -> None:
    schema.metadata.create_all(connection, checkfirst=False)
    schema.revision.create(connection)
    connection.execute(insert(schema.revision).values(version_num=schema.REVISION))
    for statement in schema.CREATE_VIEWS:
        connection.exec_driver_sql(statement)
