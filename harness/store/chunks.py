"""Transcripts in the database: columns of JSON, so that a run is written and read in a few rows."""

import sys
from collections.abc import Iterator
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, insert, select

from harness.scoring.batches import batches
from harness.store.database import DamagedError
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Transcripts, Value


def write_chunks(
    connection: Connection,
    table: Table,
    owner: int,
    transcripts: Transcripts,
    absent: frozenset[str] = frozenset(),
) -> None:
    """The text of an id in `absent` is stored as null: there was no output, not an empty one."""
    labels = transcripts.labels
    for position, rows in enumerate(batches(transcripts.texts, labels)):
        texts = zip(labels[rows], transcripts.texts[rows], strict=True)
        columns = {
            "ids": labels[rows],
            "texts": [None if label in absent else text for label, text in texts],
            "fields": {name: column[rows] for name, column in transcripts.fields.items()},
        }
        try:
            encoded = {name: msgspec.json.encode(each).decode() for name, each in columns.items()}
        except UnicodeEncodeError as error:
            raise HarnessError(
                f"{transcripts.source}: {error.object[:80]!r} holds a lone surrogate, which is "
                "not text. Decode the data with its real encoding."
            ) from None
        connection.execute(insert(table), {"owner_id": owner, "position": position, **encoded})


def read_fields(
    connection: Connection, table: Table, owner: int, count: int
) -> dict[str, list[Value]]:
    fields: dict[str, list[Value]] = {}
    for chunk in _decoded(connection, table, "fields", owner, dict[str, list[Any]]):
        for name, values in chunk.items():
            # A speaker's name is kept once, not once for each utterance.
            shared = [sys.intern(each) if type(each) is str else each for each in values]
            fields.setdefault(name, []).extend(shared)
    for column in fields.values():
        _check_length(table, column, count)
    return fields


def read_column(
    connection: Connection, table: Table, name: str, owner: int, count: int
) -> list[Any]:
    """The ids or the texts."""
    column = []
    for chunk in _decoded(connection, table, name, owner, list[str | None]):
        column += chunk
    _check_length(table, column, count)
    return column


def _decoded(
    connection: Connection, table: Table, name: str, owner: int, kind: Any
) -> Iterator[Any]:
    query = select(table.c[name]).where(table.c.owner_id == owner).order_by(table.c.position)
    try:
        for text in connection.scalars(query):
            yield msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise DamagedError(f"{name} in {table.name} is damaged ({error})") from None


def _check_length(table: Table, column: list[Any], count: int) -> None:
    if len(column) != count:
        raise DamagedError(f"{table.name} holds {len(column):,} rows where {count:,} were stored")
