"""Read the references and the outputs so that their rows can be paired."""

import hashlib
import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from harness.formats import columns, names, registry
from harness.formats.fields import audio_paths, fields_of, segments_of
from harness.formats.files import as_text, open_file, read_pipe
from harness.formats.folder import is_folder
from harness.formats.loading import load
from harness.formats.nist import sclite
from harness.formats.plain import PlainText
from harness.formats.references import as_alternatives
from harness.formats.source import Side, Source
from harness.formats.table import Table
from harness.formats.values import as_numbers, as_texts
from harness.pairing import affixes, keys, mixups, regions, timing
from harness.pairing.counterpart import CTM, NOTHING, as_table, is_recording, preview
from harness.pairing.ids import share_an_id
from harness.pairing.metadata import join_metadata
from harness.transcripts.errors import HarnessError, plural
from harness.transcripts.model import RECORDING, Transcripts

_log = logging.getLogger("harness")


def read_sides(
    reference: Source,
    outputs: Sequence[Source] = (),
    with_fields: Callable[[Transcripts], Transcripts] = lambda references: references,
) -> tuple[Transcripts, list[Transcripts]]:
    """Return the references and each file of outputs, keyed alike.

    Where the references could be read in two ways, the first outputs decide. `with_fields` may
    add to the references before the outputs are fitted to them.
    """
    # A pipe can be read only once, and may be given for both sides.
    by_path = {source.name: source for source in (reference, *outputs)}
    piped = {name: read_pipe(source) for name, source in by_path.items()}
    said = load(reference, Side.REFERENCE, piped[reference.name])
    heard = [load(source, Side.HYPOTHESIS, piped[source.name]) for source in outputs]
    other = preview(heard[0], outputs[0]) if outputs else NOTHING
    table = as_table(said, Side.REFERENCE, other)
    if heard and isinstance(heard[0], Table) and heard[0].format == "ctm":
        other = CTM
    own = _transcripts(table, reference, Side.REFERENCE, other)
    if paths := regions.uem_files(reference, table.format):
        own = regions.with_uem(own, paths)
    references = with_fields(regions.without_ignored(own, own.ignored))
    return references, [_outputs(*each, references) for each in zip(heard, outputs, strict=True)]


def read_references(source: Source) -> Transcripts:
    return read_sides(source)[0]


def read_outputs(
    source: Source, references: Transcripts, content: bytes | None = None
) -> Transcripts:
    """Return the outputs in a file, or in `content`, keyed like the references."""
    return _outputs(load(source, Side.HYPOTHESIS, content), source, references)


def read_recording(content: bytes, name: str) -> Transcripts:
    """Return the one output that these bytes hold, as text, subtitles or a recognizer's JSON."""
    source = Source(name)
    loaded = load(source, Side.HYPOTHESIS, content)
    if isinstance(loaded, PlainText) or loaded.format in ("csv", "tsv"):  # "B12, then" is speech.
        loaded = registry.read_as("recording", open_file(source, content))
    outputs = _outputs(loaded, source, Transcripts(name, [""]))
    if isinstance(loaded, Table) and loaded.format == "json map":
        raise HarnessError(f"{name}: no transcript in this JSON. Print it under the key 'text'.")
    if len(outputs) > 1:
        raise HarnessError(f"{name}: holds {len(outputs):,} transcripts. Print one recording's.")
    return outputs


def _outputs(loaded: Table | PlainText, source: Source, references: Transcripts) -> Transcripts:
    table = as_table(loaded, Side.HYPOTHESIS, references)
    outputs = _transcripts(table, source, Side.HYPOTHESIS, references)
    ids, wanted = outputs.ids, references.ids
    is_unpaired = ids and wanted and ids != wanted and not share_an_id(ids, wanted)
    # `reference.srt` and `output.srt` are one recording. Any JSON object passes for a map of ids.
    is_one = len(outputs) == 1 and table.format != "json map"
    if is_one and len(references) == 1 and any(map(is_recording, (references, outputs))):
        if is_unpaired:
            _log.info("%s and %s are taken as one recording", references.source, outputs.source)
        outputs = replace(outputs, ids=wanted)
    elif ids and wanted and is_unpaired:
        recordings = [str(name) for name in set(references.fields.get(RECORDING, ())) if name]
        if is_one and len(recordings) == 1 and is_recording(outputs):
            outputs = replace(outputs, ids=recordings)
        elif (
            table.paths
            and not share_an_id(ids, recordings)
            and (new := affixes.renamed(ids, wanted))
        ):
            _log.warning(
                "%s: paired by the rest of the names, as %r with %r", source.name, ids[0], new[0]
            )
            return regions.without_ignored(replace(outputs, ids=new), references.ignored)
        return timing.cut_by_words(regions.without_ignored(outputs, references.ignored), references)
    return regions.without_ignored(outputs, references.ignored)


def _transcripts(table: Table, source: Source, side: Side, other: Transcripts) -> Transcripts:
    """Return a table as one side, keyed like the `other`."""
    is_output = side is Side.HYPOTHESIS
    _check_not_empty(table, source)
    text_field = columns.text_column(table, source, side)
    if not is_output and not source.text_field:
        table = as_alternatives(table, text_field)
    origin = _digest(table, source, text_field)
    if origin == other.origin:
        raise columns.no_output(source, f"{text_field!r} would be scored against itself")
    if not (source.text_field or table.text_field):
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
    audio = audio_paths(table)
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
        audio_paths=audio,
        audio_root=as_text(str(path if is_folder(source) else path.parent)) if audio else "",
    )
    _log.info(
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
