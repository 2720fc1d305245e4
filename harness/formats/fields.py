"""Everything that a table says about an utterance besides its id and text."""

import re
from collections.abc import Collection
from contextlib import suppress

from harness.formats import columns, names
from harness.formats.table import SEGMENTS, Cells, Table
from harness.formats.values import as_keywords, as_metadata, as_path, as_seconds
from harness.transcripts import model
from harness.transcripts.errors import HarnessError

_TRANSCRIPT = re.compile(r"(?:^|_)(?:text|transcript(?:ion)?|sentence|hypothesis|prediction)$")
_CANONICAL = frozenset(names.FIELDS.values())


def fields_of(table: Table, used: Collection[str | None]) -> dict[str, Cells]:
    """Return the columns other than `used`, under their canonical names.

    Reports show fields, so columns named as transcripts and the folders of paths are left out.
    """
    fields: dict[str, Cells] = {}
    # A column that has the canonical name itself goes first, and keeps it.
    for name in sorted(table.columns, key=lambda name: names.fold(name) not in _CANONICAL):
        if name not in (*used, SEGMENTS) and (field := _field(table, name)):
            key, values = field
            if any(value is not None for value in values):
                fields[name if key in fields else key] = values
    return fields


def audio_paths(table: Table) -> list[str | None] | None:
    """Return each row's audio file, from the first column that names such files."""
    for name in columns.named(table, names.PATH) + list(table.columns):
        if _names_audio(table.columns[name]) or names.fold(name) == "audio_filepath":
            return list(map(as_path, table.columns[name]))
    return None


def _names_audio(column: Cells) -> bool:
    path = as_path(next(filter(None, column), None))
    return path is not None and model.AUDIO_SUFFIX.search(path) is not None


def _field(table: Table, name: str) -> tuple[str, Cells] | None:
    column, folded = table.columns[name], names.fold(name)
    key = names.FIELDS.get(folded, name)
    if key in (model.DURATION, model.PROCESSING_TIME):
        return key, as_seconds(table, name)
    if folded in ("duration_ms", "duration_milliseconds"):
        return model.DURATION, [ms and ms / 1000 for ms in as_seconds(table, name)]
    if key in (model.START, model.END, model.OFFSET) and any(
        isinstance(cell, str) for cell in column
    ):
        with suppress(HarnessError):  # It may be a date.
            column = as_seconds(table, name)
    if folded == "time" and not any(":" in str(cell) for cell in column[:100]):
        with suppress(HarnessError):
            return model.PROCESSING_TIME, as_seconds(table, name)
    if key == model.ENTITIES:
        return key, as_keywords(column)
    if folded in (*names.TEXT, *names.MAYBE_OUTPUT) or _TRANSCRIPT.search(folded):
        return None
    if folded in names.PATH or _names_audio(column):
        key = model.AUDIO if folded in names.PATH else key
        column = [re.split(r"[/\\]", path)[-1] if (path := as_path(c)) else c for c in column]
    return key, as_metadata(column)
