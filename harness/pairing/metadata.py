"""Join a table of more fields to transcripts, by id."""

import logging
from dataclasses import replace
from pathlib import Path

from harness.formats import audio, columns, names
from harness.formats.fields import fields_of
from harness.formats.files import as_text, split_name
from harness.formats.loading import load
from harness.formats.source import Side, Source
from harness.formats.table import Table
from harness.formats.toolkits import kaldi
from harness.pairing.counterpart import as_table
from harness.pairing.ids import match_ids
from harness.pairing.keys import check_unique
from harness.transcripts.errors import HarnessError, first_few, plural
from harness.transcripts.model import Transcripts, Value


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
    added = fields_of(table, [name])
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
    if not transcripts.audio_paths and (paths := audio.audio_paths(table)):
        root = as_text(str(audio.root_of(paths, Path(extra.name).absolute().parent)))
        joined = [None if row is None else paths[row] for row in rows]
        transcripts = replace(transcripts, audio_paths=joined, audio_root=root)
    return replace(transcripts, fields=fields)


def _load(source: Source, transcripts: Transcripts) -> Table:
    stem, suffix = split_name(source.path)
    if name := next((name for name in (stem, stem + suffix) if name in kaldi.BESIDE), None):
        return kaldi.read_beside(source, name)
    table = as_table(load(source, Side.REFERENCE), Side.REFERENCE, transcripts)
    if table.columns.keys() <= {"id", "text"}:
        raise HarnessError(
            f"{source.name}: no fields to add. Start the table with a header such as id,speaker."
        )
    return table
