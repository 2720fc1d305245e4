"""A SQLite file. It uses the rollback journal, not WAL, so the one file is the whole database."""

import os
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from harness.store.connection import WAIT_SECONDS, Access, Connection
from harness.transcripts.errors import HarnessError

_REMEDIES = {
    "SQLITE_NOTADB": "It was left untouched. Check --db.",
    "SQLITE_CANTOPEN": "Check that --db names a file in a folder that exists and can be written.",
    "SQLITE_BUSY": "Another command is holding it. Try again.",
    "SQLITE_CORRUPT": "Restore it from a copy.",
    "SQLITE_FULL": "Nothing was changed. Free some disk space and try again.",
}


def file_uri(path: os.PathLike[str]) -> str:
    """Return SQLite's URI for a path. `Path.as_uri` gives a UNC path a host, which it refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}"


class SQLite:
    error = sqlite3.Error

    def __init__(self, path: str, timeout: float = WAIT_SECONDS, read_only: bool = False) -> None:
        if path in ("", ":memory:"):
            raise HarnessError(f"{path!r} is not a file. Give --db the path of a database.")
        self.name, self.path = path, Path(path).expanduser().resolve()
        self._timeout, self._read_only = timeout, read_only

    def connect(self, create: bool = False) -> Connection:
        # SQLite takes a file of one byte for an empty one, and would write over it.
        if self.path.exists() and self.path.stat().st_size == 1:
            raise HarnessError(f"{self.name} is not a database. It was left untouched. Check --db.")
        return _SQLiteConnection(self._open(create), self)

    def is_writable(self) -> bool:
        paths = self.path, self.path.parent  # The journal is made in the folder.
        return not self._read_only and all(os.access(path, os.W_OK) for path in paths)

    def copy(self, path: str | Path = "") -> Connection:
        """Return a connection to a copy. Without a path, the copy is gone when that closes."""
        copy = sqlite3.connect(path, isolation_level=None)
        with closing(self._open()) as source:
            source.backup(copy)
        return _SQLiteConnection(copy, self)

    def recover(self, error: Exception) -> str:
        """Play back a failed write's journal, which SQLite leaves. Return what the user can do."""
        with suppress(sqlite3.Error), closing(self._open()) as connection:
            connection.executescript("PRAGMA busy_timeout = 0; SELECT 1 FROM sqlite_master")
        usual = "Nothing was changed. Check --db, its permissions and its free space."
        remedy = _REMEDIES.get(getattr(error, "sqlite_errorname", ""), usual)
        if Path(f"{self.path}-journal").exists():
            remedy += " Its -journal file belongs to it: do not copy one without the other."
        return remedy

    def _open(self, create: bool = False) -> sqlite3.Connection:
        # Readers use "rw" too: "ro" cannot roll back what a killed writer left.
        mode = "ro" if self._read_only else "rwc" if create else "rw"
        uri = f"{file_uri(self.path)}?mode={mode}"
        return sqlite3.connect(uri, uri=True, timeout=self._timeout, isolation_level=None)


class _SQLiteConnection(Connection):
    dialect = "sqlite"

    def __init__(self, driver: sqlite3.Connection, file: SQLite) -> None:
        super().__init__(driver)
        self._file = file

    def execute(self, sql: str, *parameters: object) -> Any:
        return self.driver.execute(sql, parameters)

    def insert_many(self, table: str, columns: Sequence[str], rows: Iterable[Any]) -> None:
        marks = ", ".join("?" * len(columns))
        self.driver.executemany(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows
        )

    def stream(self, sql: str) -> Iterable[Sequence[Any]]:
        yield from self.execute(sql)

    def begin(self, access: Access) -> None:
        # With foreign keys on, a migration that rebuilds a table would delete its children.
        self.execute(f"PRAGMA foreign_keys = {access == Access.WRITE}")
        self.execute(f"PRAGMA query_only = {access == Access.READ}")
        # Removed transcripts may be confidential, so they must not linger in free pages.
        self.execute("PRAGMA secure_delete = true")
        self.execute("BEGIN" if access == Access.READ else "BEGIN IMMEDIATE")

    def tables(self) -> list[str]:
        return self.column("SELECT name FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'")

    def damage(self) -> list[str]:
        found = [line for line in self.column("PRAGMA integrity_check") if line != "ok"]
        orphans = sorted(set(self.column("PRAGMA foreign_key_check")))
        return found + [f"rows of {table} belong to nothing" for table in orphans]

    def back_up(self, revision: str) -> str:
        backup = Path(f"{self._file.path}.schema-{revision}.bak")
        self._file.copy(backup).driver.close()
        return backup.name
