"""Transcripts in the database, one row for each utterance."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import Any

import msgspec
from sqlalchemy import Connection, Table

from harness.store.rows import DamagedError
from harness.store.text import escape, unescape
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Region, Segment, Transcripts, Value

BATCH = 10_000
"""How many rows pass to or from the driver at once."""


def insert_rows(connection: Connection, table: Table, rows: Iterable[Sequence[object]]) -> None:
    """Insert tuples in the order of the columns. The driver does this several times as fast."""
    marks = ["?" if connection.dialect.paramstyle == "qmark" else "%s"] * len(table.c)
    statement = f"INSERT INTO {table.name} ({', '.join(table.c.keys())}) VALUES ({','.join(marks)})"
    remaining = iter(rows)
    while batch := list(islice(remaining, BATCH)):
        connection.exec_driver_sql(statement, batch)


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
    table: Table,
    owner: int,
    transcripts: Transcripts,
    absent: frozenset[str] = frozenset(),
) -> None:
    """Store each row. The text of an id in `absent` is null: no output, not an empty one."""
    ids, texts, fields = transcripts.labels, transcripts.texts, transcripts.fields
    cells = zip(*fields.values(), strict=True)
    rows = zip(
        repeat(owner),
        range(len(ids)),
        map(escape, ids),
        (None if key in absent else escape(text) for key, text in zip(ids, texts, strict=True)),
        (_json(dict(zip(fields, row, strict=True))) for row in cells) if fields else repeat(None),
        map(_json, transcripts.segments) if transcripts.segments else repeat(None),
        (path and escape(path) for path in transcripts.audio_paths or repeat(None)),
    )
    try:
        for text in chain(ids, texts):
            text.encode()
        insert_rows(connection, table, rows)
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
        return Transcripts(
            source,
            self.strings("text"),
            self.strings("id") if header["has_ids"] else None,
            self.fields(header["fields"]),
            origin=header["origin"],
            alternatives=header["alternatives"],
            caseless_ids=header["caseless_ids"],
            ignored=[Region(*region) for region in header["ignored"]],
            segments=[*self._decoded("segments", list[Segment])]
            if header["has_segments"]
            else None,
            audio_paths=self.strings("audio_path") if header["has_audio"] else None,
            audio_root=header["audio_root"],
        )

    def fields(self, names: Sequence[str]) -> dict[str, list[Value]]:
        fields: dict[str, list[Value]] = {name: [] for name in names}
        rows = self._decoded("fields", dict[str, Any])
        while names and (batch := list(islice(rows, BATCH))):
            for name, column in fields.items():
                values = [row.get(name) for row in batch]
                # A speaker's name is kept once, not once for each utterance.
                column += [sys.intern(each) if type(each) is str else each for each in values]
        return fields

    def strings(self, column: str) -> list[Any]:
        """Return one column, in the order of the rows."""
        [owner, *_], name = self._table.c.keys(), self._table.name
        query = f"SELECT {column} FROM {name} WHERE {owner} = {self._owner:d} ORDER BY position"
        found = self._connection.exec_driver_sql(query).scalars().all()
        if len(found) != self._count:
            raise DamagedError(f"{name} holds {len(found):,} rows of {self._count:,}")
        return [text and unescape(text) for text in found]

    def _decoded(self, column: str, kind: Any) -> Iterator[Any]:
        try:
            yield from map(msgspec.json.Decoder(kind).decode, self.strings(column))
        except (msgspec.DecodeError, TypeError) as error:
            raise DamagedError(f"{column} in {self._table.name} is damaged ({error})") from None


def _json(value: object) -> str:
    return escape(msgspec.json.encode(value).decode())
