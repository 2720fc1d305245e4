"""Transactions on a database that is ours and up to date."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from harness import store
from harness.store import schema
from harness.store.connection import Access, Connection
from harness.store.rows import DamagedError
from harness.store.sqlite import SQLite
from harness.transcripts.errors import HarnessError

DEFAULT = "asr-harness.db"
ENVIRONMENT_VARIABLE = "ASR_HARNESS_DB"

_ADDRESS = re.compile(r"://|^postgres(ql)?[:+]|password\s*=", re.IGNORECASE)
"""What only resembles an address may hold a password too, so it must not be shown as a path."""


class Database:
    def __init__(self, target: str | os.PathLike[str] | None = None) -> None:
        if target is None:
            target = os.environ.get(ENVIRONMENT_VARIABLE) or DEFAULT
        is_address = isinstance(target, str) and _ADDRESS.search(target)
        self.backend = (store.from_url if is_address else SQLite)(os.fspath(target))
        self.name = self.backend.name

    @contextmanager
    def transaction(self, access: Access, create: bool = False) -> Iterator[Connection]:
        """Commit at the end unless there is an error. Only `create` makes a new database."""
        if self.backend.path and not (create or self.backend.path.exists()):
            raise self._absent()
        try:
            with ExitStack() as opened:  # Closing rolls back what is not committed.
                connection = self._begin(access, create, opened)
                yield connection
                connection.execute("COMMIT")
        except self.backend.error as error:
            cause, remedy = str(error).strip().split("\n")[0], self.backend.recover(error)
            raise HarnessError(f"database {self.name}: {cause}. {remedy}") from None
        except DamagedError as error:
            raise HarnessError(f"database {self.name}: {error}. Restore it from a copy.") from None

    def _begin(self, access: Access, create: bool, opened: ExitStack) -> Connection:
        """Return a connection in a transaction, after creating or upgrading the tables."""
        backend = self.backend
        connection = backend.connect(create)
        opened.callback(connection.driver.close)
        connection.begin(access)
        tables = connection.tables()
        if not tables and not create:
            raise self._absent()
        if not tables:
            for statement in schema.statements(connection.dialect):
                connection.execute(statement)
        elif schema.REVISION_TABLE not in tables:
            raise HarnessError(
                f"database {self.name} belongs to another program and was left untouched. "
                "Give --db one of its own."
            )
        elif connection.revision() != schema.REVISION:
            connection.execute("ROLLBACK")
            scratch = False
            if isinstance(backend, SQLite) and access == Access.READ and not backend.is_writable():
                connection, scratch = backend.copy(), True
                opened.callback(connection.driver.close)
            store.upgrade(connection, self.name, scratch)
            connection.begin(access)
        return connection

    def _absent(self) -> HarnessError:
        return HarnessError(
            f"there is no database {self.name}. Check --db and {ENVIRONMENT_VARIABLE}, "
            "or start one with `asr-harness testset add`."
        )
