"""Turn a table into the references or the outputs: its texts, ids, fields and audio."""

import hashlib
import logging
import os
from pathlib import Path

from harness.formats import audio, columns, names
from harness.formats.fields import fields_of, segments_of
from harness.formats.files import as_text
from harness.formats.folder import is_folder
from harness.formats.nist import sclite
from harness.formats.references import as_alternatives
from harness.formats.source import Side, Source
from harness.formats.table import Table
from harness.formats.values import as_numbers, as_texts
from harness.pairing import keys, mixups, timing
from harness.pairing.metadata import join_metadata
from harness.transcripts.errors import HarnessError, plural
from harness.transcripts.model import Transcripts

_log = logging.getLogger("harness")


def as_side(
    table: Table, source: Source, side: Side, other: Transcripts, is_printed: bool = False
) -> Transcripts:
    """Return a table as one side, keyed like the `other`, and log what was read.

    `is_printed` says that a model just printed the table. Its text is then no reference, and
    nothing is logged.
    """
    is_output = side is Side.HYPOTHESIS
    _check_not_empty(table, source)
    text_field = columns.text_column(table, source, side)
    if not is_output:
        table = as_alternatives(table, text_field, alone=bool(source.text_field))
    origin = _digest(table, source, text_field)
    if origin == other.origin:
        raise columns.no_output(source, f"{text_field!r} would be scored against itself")
    if not (source.text_field or table.text_field or is_printed):
        mixups.check_column(table, source, text_field, side, other)

    table = sclite.split_ignored(table, text_field)
    _check_not_empty(table, source)
    marks, ignored = sclite.notation_columns(table), list(table.ignored)
    if table.sclite or (marks and names.fold(text_field) not in names.OUTPUT):
        table = sclite.read_notation(table, text_field, side)
    caseless = table.sclite or table.format == "ctm"
    if is_output and table.format == "ctm":
        table = timing.cut_by_times(table, other)
    table, id_field, ids = keys.keyed(table, source, text_field, side, other)
    fields = fields_of(table, [id_field, text_field, *marks])
    if is_output:
        mixups.check_order(table, ids, text_field, other)
        # Any number that was measured for an output can be a measure.
        fields = {key: x if key in names.FIELDS else as_numbers(x) for key, x in fields.items()}

    path = Path(os.path.abspath(source.name))  # noqa: PTH100 (a link keeps its own name)
    paths, root = audio.audio_paths(table), ""
    if paths and not is_output:
        root = as_text(str(audio.root_of(paths, path if is_folder(source) else path.parent)))
        fields |= audio.offsets(table, paths, fields)
    transcripts = Transcripts(
        source=as_text(path.name),
        texts=as_texts(table, text_field),
        ids=ids,
        fields=fields,
        origin=origin,
        alternatives=table.sclite and not is_output,
        caseless_ids=caseless,
        ignored=[] if is_output else ignored,
        segments=segments_of(table, text_field),
        audio_paths=paths,
        audio_root=root,
    )
    _log.log(
        logging.DEBUG if is_printed else logging.INFO,
        "%s: %s, %s, %s in %r, %s%s",
        *(source.name, table.format, plural(len(table), "row"), side.name.lower(), text_field),
        f"id in {id_field!r}" if id_field else "no ids",
        "".join(f", {name}" for name in transcripts.fields).replace(",", "; also", 1),
    )
    return join_metadata(transcripts, source) if source.metadata is not None else transcripts


def _check_not_empty(table: Table, source: Source) -> None:
    if not len(table):
        raise HarnessError(f"{source.name}: no transcripts. Check the step that wrote it.")


def _digest(table: Table, source: Source, text_field: str) -> str:
    """Return a digest of the real path, the column's name and its texts.

    Encoding the texts here also finds any lone surrogate, which no database would store.
    """
    path = "-" if source.path == "-" else "\n".join(table.paths) or os.path.realpath(source.path)
    digest = hashlib.sha256(f"{path}\0{text_field}".encode(errors="surrogatepass"))
    texts = as_texts(table, text_field)
    for start in range(0, len(texts), 1000):
        try:
            digest.update("\n".join(texts[start : start + 1000]).encode())
        except UnicodeEncodeError as error:
            half = error.object[error.start]
            row = next(row for row, text in enumerate(texts) if half in text)
            raise table.error(row, f"{half!a} is a lone surrogate. Remove it.") from error
    return digest.hexdigest()
