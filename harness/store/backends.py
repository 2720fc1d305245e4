"""What differs between a SQLite file and a PostgreSQL server."""

import os
import re
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from sqlalchemy import URL, Connection, NullPool, create_engine, inspect, make_url
from sqlalchemy.exc import ArgumentError

from harness.transcripts.errors import HarnessError, import_extra

WAIT_SECONDS = 300
"""How long a command waits for another one's write."""
_HOST = r"[\w.-]+(?::\d+)?"


class Access(Enum):
    READ = auto()
    WRITE = auto()
    MIGRATE = auto()


def backend_for(target: str | os.PathLike[str]) -> "SQLite | PostgreSQL":
    """Return the database at a path or a URL, without opening it."""
    text = os.fspath(target)
    if re.match(r"sqlite(\+pysqlite)?://", text):
        return SQLite.from_url(_parse(text))
    # What only resembles an address may hold a password too, so it must not be echoed as a path.
    if isinstance(target, str) and re.search(r"://|^postgres(ql)?[:+]|password\s*=", text, re.I):
        return PostgreSQL(_parse(text))
    return SQLite(text)


def _parse(address: str) -> URL:
    # libpq lists several hosts where SQLAlchemy expects one. It takes them in the query.
    if found := re.fullmatch(
        rf"(.*?//(?:[^/]*@)?)({_HOST}(?:,{_HOST})+)(/[^?@]*)?(?:\?(.*))?", address
    ):
        hosts = urlencode([("host", host) for host in found[2].split(",")])
        address = f"{found[1]}{found[3] or '/'}?{hosts}&{found[4] or ''}"
    with suppress(ArgumentError, ValueError):
        url = make_url(address)
        if url.get_backend_name() == "sqlite" and url.get_driver_name() == "pysqlite":
            return url
        # Any other @ belongs to the password, whose rest would be shown as the host.
        allowed = 1 + f"{url.username}{url.query}".count("@")
        if url.drivername.startswith("postgres") and address.count("@") <= allowed:
            return url
    raise HarnessError(
        "the database's address is not understood. Give a file's path, sqlite:///PATH or "
        "postgresql://user:***@host:port/name, writing an @ in the password as %40."
    )


def file_uri(path: os.PathLike[str]) -> str:
    """Return SQLite's URI for a path. `Path.as_uri` gives a UNC path a host, which it refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}"


class SQLite:
    """With the rollback journal, not WAL, so that the one file is always the whole database."""

    def __init__(self, path: str, timeout: float = WAIT_SECONDS, read_only: bool = False) -> None:
        if path in ("", ":memory:"):
            raise HarnessError(f"{path!r} is not a file. Give --db the path of a database.")
        self.name, self.path = path, Path(path).expanduser().resolve()
        self._timeout, self._read_only = timeout, read_only

    @classmethod
    def from_url(cls, url: URL) -> "SQLite":
        try:
            [name], options = url.get_dialect()().create_connect_args(url)
        except (ArgumentError, ValueError):
            raise HarnessError("the SQLite address is not valid. Write sqlite:///PATH.") from None
        uri = urlsplit(name if options.get("uri") else "")
        path = unquote(uri.path) if uri.scheme == "file" else url.database or ""
        read_only = dict(parse_qsl(uri.query)).get("mode") == "ro"
        return cls(path, options.get("timeout", WAIT_SECONDS), read_only)

    def connect(self, create: bool) -> Connection:
        # SQLite takes a file of one byte for an empty one, and would write over it.
        if self.path.exists() and self.path.stat().st_size == 1:
            raise HarnessError(f"{self.name} is not a database. It was left untouched. Check --db.")
        return _wrap(lambda: self._open(create))

    def _open(self, create: bool = False) -> sqlite3.Connection:
        # Readers use "rw" too: "ro" cannot roll back what a killed writer left.
        mode = "ro" if self._read_only else "rwc" if create else "rw"
        uri = f"{file_uri(self.path)}?mode={mode}"
        return sqlite3.connect(uri, uri=True, timeout=self._timeout, isolation_level=None)

    def is_writable(self) -> bool:
        paths = self.path, self.path.parent  # The journal is made in the folder.
        return not self._read_only and all(os.access(path, os.W_OK) for path in paths)

    def scratch_copy(self) -> Connection:
        """Return a connection to a temporary copy, which is gone when that closes."""
        return _wrap(lambda: self._copy(""))

    def _copy(self, path: str | Path) -> sqlite3.Connection:
        copy = sqlite3.connect(path, isolation_level=None)
        with closing(self._open()) as source:
            source.backup(copy)
        return copy

    def recover(self) -> bool:
        """Play back a failed write's journal, which SQLite leaves. Return whether it is gone."""
        with suppress(sqlite3.Error), closing(self._open()) as connection:
            connection.executescript("PRAGMA busy_timeout = 0; SELECT 1 FROM sqlite_master")
        return not Path(f"{self.path}-journal").exists()

    def begin(self, connection: Connection, access: Access) -> None:
        # With foreign keys on, a migration that rebuilds a table would delete its children.
        connection.exec_driver_sql(f"PRAGMA foreign_keys = {access == Access.WRITE}")
        connection.exec_driver_sql(f"PRAGMA query_only = {access == Access.READ}")
        # Removed transcripts may be confidential, so they must not linger in free pages.
        connection.exec_driver_sql("PRAGMA secure_delete = true")
        connection.exec_driver_sql("BEGIN" if access == Access.READ else "BEGIN IMMEDIATE")

    def back_up(self, connection: Connection, revision: str) -> str:
        """Copy the database, and return where to. The caller holds the write lock."""
        backup = self.path.with_name(f"{self.path.name}.schema-{revision}.bak")
        self._copy(backup).close()
        return backup.name

    def damage(self, connection: Connection) -> list[str]:
        found = connection.exec_driver_sql("PRAGMA integrity_check").scalars().all()
        orphans = connection.exec_driver_sql("PRAGMA foreign_key_check").scalars().all()
        return [line for line in found if line != "ok"] + [
            f"rows of {table} belong to nothing" for table in sorted(set(orphans))
        ]


def _wrap(connect: Callable[[], sqlite3.Connection]) -> Connection:
    return create_engine("sqlite://", creator=connect, poolclass=NullPool).connect()


class PostgreSQL:
    path = None
    _WRITE_LOCK = int.from_bytes(b"asr-harn")

    def __init__(self, url: URL) -> None:
        self._url = url.set(drivername="postgresql+psycopg")
        host = f"{url.host or ''}{f':{url.port}' if url.port else ''}"
        hosts = url.normalized_query.get("host", [host])
        self.name = f"postgresql://{','.join(hosts)}/{url.database or ''}"

    def connect(self, create: bool) -> Connection:
        import_extra("psycopg", "postgresql", "A PostgreSQL database")
        timeout = self._url.query.get("connect_timeout", "15")
        options = {"client_encoding": "utf8", "connect_timeout": timeout}
        return create_engine(self._url, poolclass=NullPool, connect_args=options).connect()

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
