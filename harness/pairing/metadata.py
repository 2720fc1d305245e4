"""Everything known about an utterance besides its id and text."""

import logging
import re
from collections.abc import Collection
from dataclasses import replace

from harness.formats import columns, names
from harness.formats.evidence import Other
from harness.formats.files import open_file, split_name
from harness.formats.loading import load
from harness.formats.source import Side, Source
from harness.formats.table import Column, Table
from harness.formats.values import as_keywords, as_metadata, as_seconds
from harness.pairing.ids import AUDIO_SUFFIX, match_ids
from harness.pairing.keys import check_unique
from harness.transcripts.errors import HarnessError, first_few, plural
from harness.transcripts.model import AUDIO, DURATION, ENTITIES, PROCESSING_TIME, Transcripts, Value

_TRANSCRIPT = re.compile(
    r"(?:^|_)(?:text|transcript|transcription|sentence|hypothesis|prediction)$"
)
_CANONICAL = frozenset(names.FIELDS.values())
_MILLISECONDS = ("duration_ms", "duration_milliseconds")


def fields_of(table: Table, used: Collection[str | None], texts: list[str]) -> dict[str, Column]:
    """The columns other than `used`, under their canonical names.

    Reports without text still show metadata, so other transcripts and folders are left out.
    """
    fields: dict[str, Column] = {}
    # A column that has the canonical name itself goes first, and keeps it.
    for name in sorted(table.columns, key=lambda name: names.fold(name) not in _CANONICAL):
        if name not in used and (field := _field(table, name, texts)):
            key, values = field
            if any(value is not None for value in values):
                fields[name if key in fields else key] = values
    return fields


def _field(table: Table, name: str, texts: list[str]) -> tuple[str, Column] | None:
    column, folded = table.columns[name], names.fold(name)
    key = names.FIELDS.get(folded, name)
    if key in (DURATION, PROCESSING_TIME):
        return key, as_seconds(table, name)
    if folded in _MILLISECONDS:
        return DURATION, [ms and ms / 1000 for ms in as_seconds(table, name)]
    if folded == "time":
        try:
            if not any(":" in str(cell) for cell in column[:100]):
                return PROCESSING_TIME, as_seconds(table, name)
        except HarnessError:
            pass  # A date or a time of day.
    if key == ENTITIES:
        return key, as_keywords(column)
    if key not in _CANONICAL and (
        folded in (*names.TEXT, *names.MAYBE_OUTPUT)
        or _TRANSCRIPT.search(folded)
        or columns.resembles(column, texts)
    ):
        return None
    first = next((cell for cell in column if cell), "")
    if folded in names.PATH or (isinstance(first, str) and AUDIO_SUFFIX.search(first)):
        key = AUDIO if folded in names.PATH else key
        column = [_base_name(cell) for cell in column]
    return key, as_metadata(column)


def _base_name(path: object) -> object:
    path = path.get("path") if isinstance(path, dict) else path
    return path.replace("\\", "/").rpartition("/")[2] if isinstance(path, str) else path


def join_metadata(transcripts: Transcripts, source: Source) -> Transcripts:
    """Add the fields of the `--metadata` file. They win over the transcripts' own."""
    assert source.metadata is not None
    extra = Source(source.metadata, encoding=source.encoding)
    table = _load(extra, transcripts)
    shared = columns.named(table, [names.fold(source.id_field or "")])
    for name in shared or columns.id_columns(table, extra, None):
        ids = columns.read_ids(table, name)
        rows = match_ids(transcripts.labels, ids, caseless=transcripts.caseless_ids)
        if any(row is not None for row in rows):
            break
    else:
        raise HarnessError(
            f"{extra.name}: no column holds the ids of {source.name}, such as "
            f"{first_few(transcripts.labels, 3)}. Put them in a column named 'id'."
        )
    check_unique(table, ids, "Keep one row for each.")
    texts = dict(zip(rows, transcripts.texts, strict=True))
    added = fields_of(table, [name], [texts.get(row, "") for row in range(len(table))])
    fields = dict(transcripts.fields)
    for key, column in added.items():
        own: list[Value] = fields.get(key) or [None] * len(rows)
        fields[key] = [
            old if row is None or column[row] is None else column[row]
            for row, old in zip(rows, own, strict=True)
        ]
    logging.getLogger("harness").info(
        "%s: metadata for %s of %s (%s)",
        *(extra.name, f"{len(rows) - rows.count(None):,}", plural(len(rows), "row")),
        ", ".join(added) or "no fields",
    )
    return replace(transcripts, fields=fields)


def _load(source: Source, transcripts: Transcripts) -> Table:
    from harness.formats import kaldi

    fields = kaldi.BESIDE.get(split_name(source.path)[0])
    if fields:
        return kaldi.read_keyed(open_file(source), fields)
    table = load(source, Side.REFERENCE, lambda: Other(ids=transcripts.ids), again=False)[0]
    if table.columns.keys() <= {"id", "text"}:
        raise HarnessError(
            f"{source.name}: no fields to add. Start the table with a header such as id,speaker."
        )
    return table
