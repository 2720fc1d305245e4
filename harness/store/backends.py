"""What differs between a SQLite file and a PostgreSQL server."""

import os
import re
import sqlite3
from contextlib import closing
from enum import Enum, auto
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import Connection, Engine, NullPool, create_engine, inspect, make_url
from sqlalchemy.exc import ArgumentError

from harness.transcripts.errors import HarnessError, import_extra

WAIT_SECONDS = 300
"""How long a command waits for another one's write."""


class Access(Enum):
    READ = auto()
    WRITE = auto()
    MIGRATE = auto()


def backend_for(target: str | os.PathLike[str]) -> "SQLite | PostgreSQL":
    text = os.fspath(target)
    if text.startswith("sqlite:///"):
        return SQLite(text.removeprefix("sqlite:///"))
    # What only resembles an address may hold a password too, so it must not be echoed as a path.
    if isinstance(target, str) and re.search(r"://|^postgres(ql)?[:+]|password\s*=", text, re.I):
        return PostgreSQL(text)
    return SQLite(text)


class SQLite:
    """With the rollback journal, not WAL, so that the one file is always the whole database."""

    def __init__(self, path: str) -> None:
        if path in ("", ":memory:"):
            raise HarnessError(f"{path!r} is not a file. Give --db the path of a database.")
        self.name = path
        self.path = Path(path).expanduser().resolve()

    def exists(self) -> bool:
        return self.path.exists()

    def engine(self, create: bool) -> Engine:
        # SQLite takes a file of one byte for an empty one, and would write over it.
        if self.exists() and self.path.stat().st_size == 1:
            raise HarnessError(f"{self.name} is not a database. It was left untouched. Check --db.")
        return create_engine("sqlite://", creator=lambda: self._connect(create), poolclass=NullPool)

    def _connect(self, create: bool = False) -> sqlite3.Connection:
        # Readers use "rw" too: "ro" cannot roll back what a killed writer left.
        uri = f"{self.path.as_uri()}?mode={'rwc' if create else 'rw'}"
        return sqlite3.connect(uri, uri=True, timeout=WAIT_SECONDS, isolation_level=None)

    def begin(self, connection: Connection, access: Access) -> None:
        # With foreign keys on, a migration that rebuilds a table would delete its children.
        connection.exec_driver_sql(f"PRAGMA foreign_keys = {access == Access.WRITE}")
        connection.exec_driver_sql(f"PRAGMA query_only = {access == Access.READ}")
        # Removed transcripts may be confidential, so they must not linger in free pages.
        connection.exec_driver_sql("PRAGMA secure_delete = true")
        connection.exec_driver_sql("BEGIN" if access == Access.READ else "BEGIN IMMEDIATE")

    def back_up(self, connection: Connection, revision: str) -> str:
        """Called under the write lock, before anything is written."""
        backup = self.path.with_name(f"{self.path.name}.schema-{revision}.bak")
        with closing(self._connect()) as source, closing(sqlite3.connect(backup)) as copy:
            source.backup(copy)
        return backup.name

    def damage(self, connection: Connection) -> list[str]:
        found = connection.exec_driver_sql("PRAGMA integrity_check").scalars().all()
        orphans = connection.exec_driver_sql("PRAGMA foreign_key_check").scalars().all()
        return [line for line in found if line != "ok"] + [
            f"rows of {table} belong to nothing" for table in sorted(set(orphans))
        ]

    def continue_ids(self, connection: Connection, table: str) -> None:
        """SQLite continues after the highest id by itself."""

    def hide_secrets(self, message: str) -> str:
        return message


class PostgreSQL:
    path = None
    _WRITE_LOCK = int.from_bytes(b"asr-harn")

    def __init__(self, address: str) -> None:
        try:
            url = make_url(address)
        except (ArgumentError, ValueError):
            url = None
        # A second @ belongs to the password, whose rest would be shown as the host.
        if not url or not url.drivername.startswith("postgres") or address.count("@") > 1:
            raise HarnessError(
                "the database's address is not understood. Give a file's path or "
                "postgresql://user:password@host:port/name, writing an @ in the password as %40."
            )
        self._url = url.set(drivername="postgresql+psycopg")
        port = f":{url.port}" if url.port else ""
        self.name = f"postgresql://{url.host or ''}{port}/{url.database or ''}"
        given = [url.password, *(v for k, v in url.query.items() if "password" in k.lower())]
        self._secrets = [str(secret) for secret in given if secret]

    def exists(self) -> bool:
        return True

    def engine(self, create: bool) -> Engine:
        import_extra("psycopg", "postgresql", "A PostgreSQL database")
        timeout = self._url.query.get("connect_timeout", "15")
        options = {"client_encoding": "utf8", "connect_timeout": timeout}
        return create_engine(self._url, poolclass=NullPool, connect_args=options)

    def begin(self, connection: Connection, access: Access) -> None:
        if access == Access.READ:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        else:  # Writers take turns, as they do in SQLite.
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s'")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({self._WRITE_LOCK})")

    def back_up(self, connection: Connection, revision: str) -> str:
        schema = f"asr_harness_backup_{revision}"
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        for table in inspect(connection).get_table_names():
            connection.exec_driver_sql(f'CREATE TABLE {schema}."{table}" AS TABLE "{table}"')
        return f"the schema {schema}"

    def damage(self, connection: Connection) -> list[str]:
        """The server enforces its keys at all times."""
        return []

    def continue_ids(self, connection: Connection, table: str) -> None:
        connection.exec_driver_sql(
            f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}"
        )

    def hide_secrets(self, message: str) -> str:
        for secret in self._secrets:
            message = message.replace(secret, "***").replace(quote(secret, safe=""), "***")
        return message
