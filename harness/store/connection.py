"""An open database, which takes the same SQL whether it is SQLite or PostgreSQL."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from enum import Enum, auto
from typing import Any

from harness.store import schema
from harness.store.text import escape, unescape

WAIT_SECONDS = 300
"""How long a command waits for another one's write."""


class Access(Enum):
    READ = auto()
    WRITE = auto()
    MIGRATE = auto()


class Connection(ABC):
    """Values are always passed as parameters, for which the SQL has `?`."""

    dialect: str

    def __init__(self, driver: Any) -> None:
        self.driver = driver

    @abstractmethod
    def execute(self, sql: str, *parameters: object) -> Any:
        """Run a statement and return the driver's cursor."""

    @abstractmethod
    def insert_many(self, table: str, columns: Sequence[str], rows: Iterable[Any]) -> None:
        """Insert tuples of values as they are stored."""

    @abstractmethod
    def stream(self, sql: str) -> Iterable[Sequence[Any]]:
        """Yield the rows of a query without holding them all."""

    @abstractmethod
    def begin(self, access: Access) -> None:
        """Start a transaction. One that writes waits until it is the only one."""

    @abstractmethod
    def tables(self) -> list[str]:
        """Return the names of the tables and views."""

    @abstractmethod
    def damage(self) -> list[str]:
        """Return what the database itself finds wrong with its storage."""

    @abstractmethod
    def back_up(self, revision: str) -> str:
        """Copy the database, and return where to. The caller holds the write lock."""

    def column(self, sql: str, *parameters: object) -> list[Any]:
        """Return the first value of each row, as it is stored."""
        return [row[0] for row in self.execute(sql, *parameters).fetchall()]

    def rows(self, sql: str, *parameters: object) -> list[dict[str, Any]]:
        """Return each row by column name, with the values that `insert` was given."""
        cursor = self.execute(sql, *parameters)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, map(_read, names, row), strict=True)) for row in cursor]

    def insert(self, table: str, **values: object) -> None:
        self.insert_many(table, list(values), [tuple(map(_written, values.values()))])

    def update(self, table: str, key: int, **values: object) -> None:
        changes = ", ".join(f"{name} = ?" for name in values)
        sql = f"UPDATE {table} SET {changes} WHERE id = ?"
        self.execute(sql, *map(_written, values.values()), key)

    def revision(self) -> str:
        return "".join(self.column(f"SELECT version_num FROM {schema.REVISION_TABLE}"))

    def last_id(self, table: str) -> int:
        """Return the id of the row just inserted. No other writer can have added one."""
        return int(self.column(f"SELECT max(id) FROM {table}")[0])


def as_stored(value: object) -> object:
    """Return a list, a mapping or a time in UTC as text, which both databases take."""
    if isinstance(value, datetime):
        return value.replace(tzinfo=None).isoformat(" ", "microseconds")
    return json.dumps(value) if isinstance(value, dict | list) else value


def _written(value: object) -> object:
    if isinstance(value, str):
        return escape(value)
    return as_stored(value.astimezone(UTC) if isinstance(value, datetime) else value)


def _read(column: str, value: object) -> object:
    if column == "created":
        return datetime.fromisoformat(str(value)).replace(tzinfo=UTC)
    if isinstance(value, str):  # PostgreSQL has decoded its JSON already.
        return json.loads(value) if column in schema.JSON_COLUMNS else unescape(value)
    return value
