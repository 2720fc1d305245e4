"""Everything that a table says about an utterance besides its id and text."""

import re
from collections.abc import Collection
from contextlib import suppress

from harness.formats import columns, names
from harness.formats.audio import names_audio
from harness.formats.entities import as_items, entity_fields
from harness.formats.recording import joined, same_words
from harness.formats.table import AUDIO_FILES, SEGMENTS, Cells, Table
from harness.formats.values import as_list, as_metadata, as_paths, as_seconds
from harness.formats.vendors import whisper
from harness.transcripts import model
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Segment

_TRANSCRIPT = re.compile(
    r"(?:^|_)(?:text|transcript(?:ion)?|sentence|hypothesis|prediction)$"
    rf"|^{names.NUMBERED_REFERENCE.pattern}$"
)
_CANONICAL = frozenset(names.FIELDS.values())


def fields_of(table: Table, used: Collection[str | None]) -> dict[str, Cells]:
    """Return the columns other than `used`, under their canonical names.

    Reports show fields, so columns named as transcripts and the folders of paths are left out.
    """
    fields: dict[str, Cells] = {}
    # A column that has the canonical name itself goes first, and keeps it.
    for name in sorted(table.columns, key=lambda name: names.fold(name) not in _CANONICAL):
        if name in (*used, SEGMENTS, AUDIO_FILES, "segments"):
            continue
        for key, values in _fields(table, name).items():
            if any(value is not None for value in values):
                fields[name if key in fields else key] = values
    return fields


def segments_of(table: Table, text_field: str) -> list[list[Segment]] | None:
    """Return each row's segments: the reader's, or those in a column `segments` as we export it."""
    if SEGMENTS in table.columns:
        return [each or [] for each in table.columns[SEGMENTS]]
    if "segments" not in table.columns or names.fold(text_field) not in names.EITHER:
        return None
    rows = []
    for text, cell in zip(table.columns[text_field], table.columns["segments"], strict=True):
        try:
            segments = list(map(whisper.segment, as_list(cell) or ()))
        except (TypeError, LookupError, AttributeError, ValueError):
            return None  # The column means something else.
        # Segments that say other words are out of date, since the text was edited.
        rows.append(segments if same_words(joined(segments), str(text)) else [])
    return rows if any(rows) else None


def _fields(table: Table, name: str) -> dict[str, Cells]:
    column, folded = table.columns[name], names.fold(name)
    key = names.FIELDS.get(folded, name)
    if key in (model.DURATION, model.PROCESSING_TIME):
        return {key: as_seconds(table, name)}
    if folded in ("duration_ms", "duration_milliseconds"):
        return {model.DURATION: [ms and ms / 1000 for ms in as_seconds(table, name)]}
    if key in (model.START, model.END, model.OFFSET) and any(
        isinstance(cell, str) for cell in column
    ):
        with suppress(HarnessError):  # It may be a date.
            column = as_seconds(table, name)
    if folded == "time" and not any(":" in str(cell) for cell in column[:100]):
        with suppress(HarnessError):
            return {model.PROCESSING_TIME: as_seconds(table, name)}
    if key == model.ENTITIES:
        # Entities may be given by their place in the transcript.
        said = columns.named(table, names.REFERENCE + names.EITHER)
        return entity_fields(column, table.columns[said[0]] if said else [""] * len(column))
    if folded in (model.ENTITY_CLASSES, model.ENTITY_STARTS):
        return {folded: [items and list(map(str, items)) for items in map(as_items, column)]}
    if folded in (*names.TEXT, *names.MAYBE_OUTPUT) or _TRANSCRIPT.search(folded):
        return {}
    if folded in names.PATH or names_audio(column):
        key = model.AUDIO if folded in names.PATH else key
        column = [
            path.replace("\\", "/").rpartition("/")[2] if path else cell
            for path, cell in zip(as_paths(column), column, strict=True)
        ]
    return {key: as_metadata(column)}
