"""A database on a PostgreSQL server."""

from collections.abc import Iterable, Sequence
from typing import Any

from harness.store.connection import WAIT_SECONDS, Access, Connection
from harness.transcripts.errors import import_extra

_WRITE_LOCK = int.from_bytes(b"asr-harn")


class PostgreSQL:
    path = None

    def __init__(self, name: str, parameters: dict[str, Any]) -> None:
        """`name` is the address without its password, and `parameters` are libpq's."""
        self.name = name
        self._parameters = {"connect_timeout": 15, **parameters, "client_encoding": "utf8"}
        self._psycopg = import_extra("psycopg", "postgresql", "A PostgreSQL database")
        self.error: type[Exception] = self._psycopg.Error

    def connect(self, create: bool = False) -> Connection:
        # Nothing is prepared, since a pooler may give each transaction another session.
        options = self._parameters | {"autocommit": True, "prepare_threshold": None}
        return _PostgreSQLConnection(self._psycopg.connect(**options))

    def recover(self, error: Exception) -> str:
        """Return what the user can do. The server rolls back by itself."""
        return "Nothing was changed. Check --db, its permissions and the server."


class _PostgreSQLConnection(Connection):
    dialect = "postgresql+psycopg"

    def execute(self, sql: str, *parameters: object) -> Any:
        return self.driver.execute(sql.replace("?", "%s"), parameters or None)

    def insert_many(self, table: str, columns: Sequence[str], rows: Iterable[Any]) -> None:
        with self.driver.cursor().copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)

    def stream(self, sql: str) -> Iterable[Sequence[Any]]:
        yield from self.driver.cursor().stream(sql)

    def begin(self, access: Access) -> None:
        if access == Access.READ:
            self.execute("BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        else:  # Writers take turns, as they do in SQLite.
            self.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
            self.execute(f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s'")
            self.execute(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")

    def tables(self) -> list[str]:
        return self.column(
            "SELECT relname FROM pg_class WHERE relkind IN ('r', 'p', 'v') "
            "AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())"
        )

    def damage(self) -> list[str]:
        """The server enforces its keys at all times."""
        return []

    def back_up(self, revision: str) -> str:
        backup = f"asr_harness_backup_{revision}"
        self.execute(f"CREATE SCHEMA {backup}")
        for table in self.tables():
            name = '"' + table.replace('"', '""') + '"'
            self.driver.execute(f"CREATE TABLE {backup}.{name} AS TABLE {name}")
        return f"the schema {backup}"
