"""JSON Lines and JSON documents, NeMo manifests among them."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice, repeat
from typing import Any

from harness.formats import names
from harness.formats.files import File, split_name
from harness.formats.recording import one_recording
from harness.formats.table import EMPTY_OBJECT, MAP, Cells, Table, at, from_records, stack
from harness.formats.tables.jsontext import decode, decode_lines
from harness.formats.toolkits import leaderboard, lhotse
from harness.formats.vendors.documents import read_document, read_stream
from harness.transcripts import limits

_KEY = re.compile(r'"[^"]*"\s*:')
_START = re.compile(r'\s*(?:\[\s*)?\{\s*(?:"|$)|\s*\[\s*(?:"[^"]*"\s*[,\]]|\]\s*$)')


def recognizes(file: File) -> bool:
    return _START.match("\n".join(file.head[:3])) is not None


def read(file: File) -> Table:
    lines = [line for _, line in islice(file.filled_lines(), 2)]
    if len(lines) == 2 and not _opens_document(*lines):
        file.check_rows(file.line_count)
        batches = (decode_lines(block, file, first) for first, block in file.blocks())
        return _table(file, "jsonl", batches, "line")
    if not lines:
        return Table("jsonl", {}, at(file, ()))

    text = file.text()
    if "\n}\n{" in text:  # Indented objects one after another, as jq prints them.
        pieces = re.split(r"(?<=\n\}\n)(?=\{)", text)
        starts = list(accumulate((piece.count("\n") for piece in pieces[:-1]), initial=1))
        rows = list(map(decode, pieces, repeat(file), starts))
        return _table(file, "jsonl", [(rows, starts)], "line")

    document = decode(text, file, 1)
    if file.is_one_recording and document in (
        [],
        {},
    ):  # No segments, or Google's answer to silence.
        return one_recording("json" if document == [] else EMPTY_OBJECT, file, [])
    if isinstance(document, dict):
        is_narrow = len(document) <= limits.COLUMNS  # Any more keys are ids.
        if is_narrow and not file.source.text_field and (table := read_document(file, document)):
            return table
        if is_narrow and _is_record(document, file):
            table = _table(file, "json", [([document], [next(file.filled_lines())[0]])], "line")
            if (
                file.is_one_recording
                and split_name(file.name)[1] == ".json"
                and "session_id" not in document
            ):
                named = {"id": [split_name(file.name)[0]]}
                return replace(table, columns=table.columns | named)
            return table
    records = _records(document, file)
    is_map = (
        isinstance(document, dict)
        and list not in map(type, document.values())
        and list(document) == [row.get("id") for row in records]
    )
    format = MAP if is_map and records else "json"
    return _table(file, format, [(records, range(1, len(records) + 1))], "item")


def _opens_document(first: str, second: str) -> bool:
    """Whether these first two lines belong to one value."""
    if first.startswith("{") and not first.endswith(("}", "},")):
        return first.endswith(("[", "{", ",")) or not second.startswith("{")
    return first.startswith("[") or second.startswith(("}", "]")) or bool(_KEY.match(second))


def _is_record(document: dict[str, Any], file: File) -> bool:
    """Whether an object is one row, and not a collection of rows."""
    told = file.source.text_field or ""
    known = names.KNOWN | {names.fold(told)}
    return lhotse.is_cut(document) or any(
        (not isinstance(value, list | dict) and names.fold(key) in known)
        or told.startswith(f"{key}.")
        for key, value in document.items()
    )


def _records(document: Any, file: File) -> list[Any]:
    """Return the rows of an array, `{"data": [...]}`, `{column: [...]}` or `{id: text}`."""
    if isinstance(document, list):
        return document
    if isinstance(document, dict) and not file.is_one_recording:
        lists = [value for value in document.values() if isinstance(value, list)]
        if len(lists) == 1 and all(isinstance(row, dict) for row in lists[0]):
            return lists[0]
        if len(lists) == len(document) and len(set(map(len, lists))) == 1:
            return [dict(zip(document, row, strict=True)) for row in zip(*lists, strict=True)]
        by_column = any(names.fold(key) in names.TEXT for key in islice(document, limits.COLUMNS))
        if by_column and all(isinstance(column, dict) for column in document.values()):  # pandas
            rows = dict.fromkeys(row for column in document.values() for row in column)
            return [{name: column.get(row) for name, column in document.items()} for row in rows]
        if not lists:
            return [
                {"id": key, **(value if isinstance(value, dict) else {"text": value})}
                for key, value in document.items()
            ]
    raise file.error(
        None,
        'no transcripts in this JSON. Write a line such as {"id": "u1", "text": "go"} for each, '
        "or name the key that holds the text with --text-field (for outputs --hyp-text-field).",
    )


def _table(
    file: File, format: str, batches: Iterable[tuple[list[Any], Sequence[int]]], unit: str
) -> Table:
    numbers = array("L")

    def parts() -> Iterator[dict[str, Cells]]:
        nonlocal format
        for records, lines in batches:
            if set(map(type, records)) == {str}:
                records = [{"text": text} for text in records]
            elif set(map(type, records)) != {dict} or not all(records):
                for record, line in zip(records, lines, strict=True):
                    if not (isinstance(record, dict) and record):
                        raise file.error(
                            None,
                            f"{unit} {line} holds {repr(record)[:40]}. "
                            'Write an object such as {"id": "u1", "text": "go"}.',
                        )
            if records and lhotse.is_cut(records[0]):
                format = "lhotse"
                records, lines = lhotse.supervisions(file, records, lines)
            numbers.extend(lines)
            yield from_records(records, file.name)

    columns = stack(parts(), file.name)
    columns |= _nested(columns, file) | lhotse.audio_beside(file, columns)
    table = Table(format, columns, at(file, numbers, unit))
    is_manifest = columns.keys() & {*names.ID, *names.PATH, *names.TEXT} or file.source.text_field
    if columns.keys() & {"results", "RecognitionStatus"} and not is_manifest:
        rows = (zip(columns, row, strict=True) for row in zip(*columns.values(), strict=True))
        return read_stream(file, [{k: v for k, v in row if v is not None} for row in rows]) or table
    return leaderboard.read_results(table, file)


def _nested(columns: dict[str, Cells], file: File) -> dict[str, Cells]:
    """Return columns such as `result.text`, for inner keys that name a transcript or a flag."""
    told = file.source.text_field, file.source.id_field
    return {
        f"{name}.{key}": [cell.get(key) if isinstance(cell, dict) else None for cell in column]
        for name, column in columns.items()
        if isinstance(first := next(filter(None, column), None), dict)
        for key in first
        if names.fold(key) in names.TEXT or f"{name}.{key}" in told
    }
