"""What every reader returns: named columns, before any is chosen as the id or the text."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from harness.formats.files import File
from harness.transcripts import limits
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Region

Cells = list[Any]
Record = dict[str, Any]

SEGMENTS = "\0segments"
"""The column that holds each row's list of segments. No file has a column of this name."""
AUDIO_FILES = "\0audio"
"""The column that holds audio paths which a reader found outside the table."""

MAP = "json map"
"""The format of `{id: text}`. Any JSON object has that shape, so its keys must prove to be ids."""
EMPTY_OBJECT = "{}"
"""The format of a file that holds only these braces, which is how Google answers to silence."""

_MANY_ROWS = 50_000
_ROWS_AT_ONCE = 500
"""So few that they are still in the processor's cache when they become columns."""


@dataclass(frozen=True)
class Table:
    format: str
    columns: dict[str, Cells]
    """`None` where a row lacks the field."""
    where: Callable[[int], str]
    """The file and line of a row, for messages."""
    text_field: str | None = None
    """The format's own choice, where it has several text columns."""
    sclite: bool = False
    """Whether the text is in sclite's notation."""
    paths: Sequence[str] = ()
    """The real paths of the files that were read from a folder."""
    ignored: Sequence[Region] = ()
    in_parts: bool = False
    """Whether each row is one speaker's part of its recording."""
    has_words: bool = True
    """False for speaker turns alone, as a diarizer writes them."""
    whole: "Callable[[], Table] | None" = None
    """Gives the table as one recording, if its rows may be utterances or that one's segments."""

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def error(self, row: int, message: str) -> HarnessError:
        return HarnessError(f"{self.where(row)}: {message}")

    def take(self, rows: Sequence[int]) -> "Table":
        columns = {name: [column[n] for n in rows] for name, column in self.columns.items()}
        where = self.where
        return replace(self, columns=columns, where=lambda row: where(rows[row]))


def at(file: File, numbers: Sequence[int], unit: str = "line") -> Callable[[int], str]:
    name = file.name
    return lambda row: f"{name}, {unit} {numbers[row]}"


def from_rows(
    format: str, file: File, names: Sequence[str], rows: Iterable[Sequence[Any]]
) -> Table:
    """Return a table from rows that hold their line number and then a value for each name."""
    numbers = array("L")
    columns: list[Cells] = [[] for _ in names]
    remaining = iter(rows)
    while some := list(islice(remaining, _ROWS_AT_ONCE)):
        lines, *parts = zip(*some, strict=True)
        numbers.extend(lines)
        for column, part in zip(columns, parts, strict=True):
            column += part
    return Table(format, dict(zip(names, columns, strict=True)), at(file, numbers))


def from_records(records: Sequence[Record], name: str) -> dict[str, Cells]:
    if len(set(map(len, records))) == 1 and len(records[0]) <= limits.COLUMNS:
        with suppress(KeyError):  # Twice as fast, where all records have the same keys.
            return {key: list(map(itemgetter(key), records)) for key in records[0]}
    keys = dict.fromkeys(chain.from_iterable(records))
    check_width(len(keys), name)
    return {key: [record.get(key) for record in records] for key in keys}


def stack(parts: Iterable[dict[str, Cells]], name: str) -> dict[str, Cells]:
    """Return the rows of each part in turn. In a large table, repeated strings are kept once."""
    columns: dict[str, Cells] = {}
    length = 0
    for part in parts:
        for key, values in part.items():
            if key not in columns:
                columns[key] = [None] * length
                check_width(len(columns), name)
            columns[key] += _shared(values) if length > _MANY_ROWS else values
        length += len(next(iter(part.values()), ()))
        for column in columns.values():
            column += [None] * (length - len(column))
    return columns


def check_width(count: int, name: str) -> None:
    if count > limits.COLUMNS:
        raise HarnessError(
            f"{name}: more fields than the limit of {limits.COLUMNS:,}. Remove those not needed."
        )


def _shared(values: Cells) -> Cells:
    sample = values[:100]
    if set(map(type, sample)) != {str} or len(set(sample)) == len(sample):
        return values
    seen: dict[str, str] = {}
    return [seen.setdefault(value, value) if type(value) is str else value for value in values]
