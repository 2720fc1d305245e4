"""From a path to transcripts: the references, or the output that is scored against them."""

import hashlib
import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from harness.formats import columns, names, sclite
from harness.formats.detect import detect
from harness.formats.evidence import Other, text_format
from harness.formats.files import File, as_text, forget_pipes, open_file, split_name
from harness.formats.loading import is_folder, load
from harness.formats.sclite import TIMED_WORDS
from harness.formats.source import Side, Source
from harness.formats.table import Table
from harness.formats.values import as_texts
from harness.pairing import keys
from harness.pairing.metadata import fields_of, join_metadata
from harness.transcripts.errors import HarnessError, plural
from harness.transcripts.model import Region, Transcripts

_log = logging.getLogger("harness")


def read_references(source: Source, hypotheses: Sequence[Source] = ()) -> Transcripts:
    """`hypotheses` are looked at only where the references alone could be read in two ways."""
    forget_pipes()
    other = cache(lambda: _preview(hypotheses[0]) if hypotheses else Other())
    return _read(source, other, None)


def read_hypotheses(source: Source, references: Transcripts) -> Transcripts:
    is_recording = _is_recording(references.ids, references.source)
    other = Other(len(references), references.ids, references.texts, is_recording)
    hypotheses = _read(source, lambda: other, references)
    # `reference.srt` and `output.srt` are one recording, though their names differ.
    if len(hypotheses) == len(references) == 1 and (
        is_recording or _is_recording(hypotheses.ids, hypotheses.source)
    ):
        if hypotheses.labels != references.labels:
            _log.info("%s and %s are taken as one recording", references.source, hypotheses.source)
        return replace(hypotheses, ids=references.ids)
    return hypotheses


def _read(
    source: Source, other: Callable[[], Other], references: Transcripts | None
) -> Transcripts:
    side = Side.REFERENCE if references is None else Side.HYPOTHESIS
    table, identity = load(source, side, other, again=references is None)
    if table.format == "lines":
        table = _without_spare_lines(table, other().count)
    _check_not_empty(table, source)
    text_field = columns.text_column(table, source, side, references.texts if references else ())
    origin = _digest(table, identity, text_field)
    if references is not None and origin == references.origin:
        raise HarnessError(
            f"{source.name}: its field {text_field!r} is the reference, and scored against itself "
            "would show no errors. Give the recognizer's output, or name the field that holds it "
            f"with {side.flag('text-field')}."
        )

    ignored: list[Region] = []
    if _has_notation(table, text_field):
        table, ignored = sclite.split_ignored(replace(table, sclite=True), text_field)
        _check_not_empty(table, source)
        texts = sclite.checked(table, as_texts(table, text_field), side)
        table = replace(table, columns=table.columns | {text_field: texts})
    caseless = table.sclite or TIMED_WORDS in table.columns
    if references is not None and TIMED_WORDS in table.columns:
        from harness.pairing.timing import assign_words

        table = assign_words(table, references)
    table, id_field, ids = _keyed(table, source, side, text_field, other, references)
    if references is not None:
        keys.check_order(table, ids, text_field, references)
    elif ignored and id_field in keys.WHOLES:
        raise HarnessError(
            f"{source.name}: its ignored regions cannot be cut from whole recordings. "
            "Leave out --id-field, and give the output as ctm, which has a time for each word."
        )

    texts = as_texts(table, text_field)
    transcripts = Transcripts(
        source=_base_name(source),
        texts=texts,
        ids=ids,
        fields=fields_of(table, [id_field, text_field, *_notation_columns(table)], texts),
        origin=origin,
        alternatives=table.sclite and references is None,
        caseless_ids=caseless,
        ignored=ignored if references is None else [],
    )
    _log.info(
        "%s: %s, %s, %s in %r, %s%s",
        *(source.name, table.format, plural(len(texts), "row"), side.name.lower(), text_field),
        f"id in {id_field!r}" if id_field else "no ids",
        "".join(f", {name}" for name in transcripts.fields).replace(",", "; also", 1),
    )
    return join_metadata(transcripts, source) if source.metadata is not None else transcripts


def _keyed(
    table: Table,
    source: Source,
    side: Side,
    text_field: str,
    other: Callable[[], Other],
    references: Transcripts | None,
) -> tuple[Table, str | None, list[str] | None]:
    """The table, with segments joined if the other side has none; its id column; the ids."""
    candidates = columns.id_columns(table, source, text_field)
    if not candidates:
        return table, None, None
    if whole := keys.whole_column(table, candidates[0], None if source.id_field else other):
        table, candidates = keys.join_segments(table, whole, text_field), [whole]
    if references is None:
        id_field, ids = candidates[0], columns.read_ids(table, candidates[0])
    else:
        id_field, ids = keys.reference_ids(table, candidates, references)
    flag = f"{side.flag('format')} lines" if table.format == "kaldi" else side.flag("id-field")
    keys.check_unique(table, ids, f"Keep one row for each, or use {flag} if these are not ids.")
    return table, id_field, ids


def _preview(source: Source) -> Other:
    """What the hypothesis file shows without knowing the references."""
    if not (source.format or is_folder(source)):
        file = open_file(source, again=True)
        if detect(file) is None and not _has_plain_ids(file):
            lines = list(file.lines())
            return Other(len(lines), texts=lines)
    table = load(source, Side.HYPOTHESIS, Other, again=True)[0]
    candidates = columns.id_columns(table, source, None) if len(table) else []
    ids = columns.read_ids(table, candidates[0]) if candidates else None
    is_recording = _is_recording(ids, _base_name(source))
    return Other(len(table), ids, None, is_recording, has_times=TIMED_WORDS in table.columns)


def _has_plain_ids(file: File) -> bool:
    try:
        return text_format(file, Side.HYPOTHESIS, Other) != "lines"
    except HarnessError:
        return False  # The references may settle it.


def _base_name(source: Source) -> str:
    path = os.path.abspath(source.name)  # noqa: PTH100 (a link keeps its own name)
    return as_text(Path(path).name)


def _is_recording(ids: list[str] | None, file_name: str) -> bool:
    return ids == [split_name(file_name)[0]]


def _without_spare_lines(table: Table, wanted: int) -> Table:
    """Blank lines past the end of the other file are an editor's, and pair with nothing."""
    spare = table.columns["text"][wanted:]
    return table.take(range(wanted)) if wanted and spare and not "".join(spare).strip() else table


def _check_not_empty(table: Table, source: Source) -> None:
    if not len(table):
        raise HarnessError(f"{source.name}: no transcripts. Check the step that wrote it.")


def _notation_columns(table: Table) -> list[str]:
    marks = columns.named(table, [names.NOTATION])
    return [name for name in marks if all(cell == "sclite" for cell in table.columns[name])]


def _has_notation(table: Table, text_field: str) -> bool:
    is_output = names.fold(text_field) in names.OUTPUT
    return table.sclite or (bool(_notation_columns(table)) and not is_output)


def _digest(table: Table, identity: str, text_field: str) -> str:
    """Encoding the texts here also finds any lone surrogate, which no database would store."""
    digest = hashlib.sha256(f"{identity}\0{text_field}".encode(errors="surrogatepass"))
    texts = as_texts(table, text_field)
    for start in range(0, len(texts), 1000):
        try:
            digest.update("\n".join(texts[start : start + 1000]).encode())
        except UnicodeEncodeError as error:
            half = error.object[error.start]
            row = next(row for row, text in enumerate(texts) if half in text)
            raise table.error(row, f"{half!a} is a lone surrogate. Remove it.") from error
    return digest.hexdigest()


read_outputs = read_hypotheses


def read_sides(
    reference: Source, outputs: Sequence[Source] = ()
) -> tuple[Transcripts, list[Transcripts]]:
    """Return the references and each file of outputs, keyed alike."""
    references = read_references(reference, outputs)
    return references, [read_outputs(source, references) for source in outputs]
