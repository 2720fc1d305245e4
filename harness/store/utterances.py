"""Transcripts in the database, one row for each utterance.

These tables are large, so their rows pass to and from the driver in batches of plain tuples.
"""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from operator import itemgetter
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, select
from sqlalchemy.exc import DBAPIError

from harness.store.rows import DamagedError
from harness.store.text import escape_all, unescape_all
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Region, Segment, Transcripts, Value

BATCH = 500
"""With many more rows alive at once, the garbage collector starts to scan the whole heap."""


def insert_columns(
    connection: Connection, into: Table, columns: Mapping[str, Iterable[Any]]
) -> None:
    """Insert as many rows as the shortest column has. Other columns stay null."""
    target, rows = f"{into.name} ({', '.join(columns)})", zip(*columns.values(), strict=False)
    if connection.dialect.name == "sqlite":
        statement = f"INSERT INTO {target} VALUES ({', '.join('?' * len(columns))})"
        for batch in _batches(rows):
            connection.exec_driver_sql(statement, batch)
        return
    statement = f"COPY {target} FROM STDIN"  # PostgreSQL takes ten times as long for an INSERT.
    try:
        with connection.connection.cursor().copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
    except connection.dialect.loaded_dbapi.Error as error:
        raise DBAPIError(statement, None, error) from error


def header_of(transcripts: Transcripts) -> dict[str, Any]:
    """Return what describes the transcripts as a whole, apart from their source."""
    names = "origin", "alternatives", "caseless_ids", "ignored", "audio_root"
    return {name: getattr(transcripts, name) for name in names} | {
        "fields": list(transcripts.fields),
        "has_ids": transcripts.ids is not None,
        "has_segments": transcripts.segments is not None,
        "has_audio": transcripts.audio_paths is not None,
    }


def write_utterances(
    connection: Connection,
    into: Table,
    owner: int,
    transcripts: Transcripts,
    absent: frozenset[str] = frozenset(),
) -> None:
    """Store each row. The text of an id in `absent` is null: no output, not an empty one."""
    ids, texts, fields = transcripts.labels, transcripts.texts, transcripts.fields
    strings: dict[str, Iterable[str | None]] = {"id": ids, "text": texts}
    if absent:
        strings["text"] = (None if key in absent else texts[n] for n, key in enumerate(ids))
    if fields:
        rows = zip(*fields.values(), strict=True)
        strings["fields"] = _as_json(dict(zip(fields, row, strict=True)) for row in rows)
    if transcripts.segments is not None:
        strings["segments"] = _as_json(transcripts.segments)
    if transcripts.audio_paths is not None:
        strings["audio_path"] = transcripts.audio_paths
    columns: dict[str, Iterable[Any]] = {into.c[0].name: repeat(owner), "position": range(len(ids))}
    for name, values in strings.items():
        columns[name] = chain.from_iterable(map(escape_all, _batches(values)))
    try:
        for text in chain(ids, texts):
            text.encode()
        insert_columns(connection, into, columns)
    except UnicodeEncodeError as error:
        raise HarnessError(
            f"{transcripts.source}: {error.object[:80]!r} holds a lone surrogate, which is "
            "not text. Decode the data with its real encoding."
        ) from None


class StoredUtterances:
    """The rows of one version or run."""

    def __init__(self, connection: Connection, table: Table, owner: int, count: int) -> None:
        self._connection, self._table, self._owner, self._count = connection, table, owner, count

    def transcripts(self, source: str, header: dict[str, Any]) -> Transcripts:
        present = {
            "text": True,
            "id": header["has_ids"],
            "fields": header["fields"],
            "segments": header["has_segments"],
            "audio_path": header["has_audio"],
        }
        found, fields = self._read([name for name in present if present[name]], header["fields"])
        return Transcripts(
            source,
            found["text"],
            found.get("id"),
            fields,
            origin=header["origin"],
            alternatives=header["alternatives"],
            caseless_ids=header["caseless_ids"],
            ignored=[Region(*region) for region in header["ignored"]],
            segments=found.get("segments"),
            audio_paths=found.get("audio_path"),
            audio_root=header["audio_root"],
        )

    def fields(self, names: Sequence[str]) -> dict[str, list[Value]]:
        return self._read(["fields"], names)[1] if names else {}

    def _read(
        self, columns: list[str], field_names: Sequence[str]
    ) -> tuple[dict[str, list[Any]], dict[str, list[Value]]]:
        """Return the table's columns in the order of the rows, and `fields` taken apart."""
        table, count = self._table, 0
        found: dict[str, list[Any]] = {name: [] for name in columns}
        fields: dict[str, list[Value]] = {name: [] for name in field_names}
        query = select(*table.c[tuple(columns)]).where(table.c[0] == self._owner)
        with self._connection.execute(query.order_by(table.c.position)) as result:
            while rows := result.cursor.fetchmany(BATCH):
                count += len(rows)
                for name, stored in zip(columns, zip(*rows, strict=True), strict=True):
                    try:
                        values = unescape_all(stored)
                        if name == "fields":
                            _extend_fields(fields, values)
                        else:
                            found[name] += map(_segments, values) if name == "segments" else values
                    except (msgspec.DecodeError, TypeError) as error:
                        raise DamagedError(f"{name} in {table.name} is damaged ({error})") from None
        if count != self._count:
            raise DamagedError(f"{table.name} holds {count:,} rows of {self._count:,}")
        return found, fields


_segments = msgspec.json.Decoder(list[Segment]).decode
_record = msgspec.json.Decoder(dict[str, Any]).decode


def _extend_fields(fields: dict[str, list[Value]], texts: Sequence[str]) -> None:
    """Add the values of JSON objects. Many rows have the same, so each is decoded once."""
    records = {text: _record(text) for text in set(texts)}
    rows = list(map(records.__getitem__, texts))
    for name, column in fields.items():
        for record in records.values():  # A speaker's name is kept once, not for each utterance.
            value = record.get(name)
            record[name] = sys.intern(value) if type(value) is str else value
        column += map(itemgetter(name), rows)


def _as_json(values: Iterable[object]) -> Iterator[str]:
    return map(bytes.decode, map(msgspec.json.Encoder().encode, values))


def _batches(values: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(values)
    while batch := list(islice(remaining, BATCH)):
        yield batch
