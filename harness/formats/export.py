"""Write transcripts so that they score the same when read back."""

import csv
import io
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from harness.formats import names, registry
from harness.formats.audio import paths_in
from harness.formats.nist import trn
from harness.formats.nist.sclite import IGNORE
from harness.formats.tables.delimited import FORMULA
from harness.transcripts import notation
from harness.transcripts.errors import HarnessError, unknown
from harness.transcripts.model import AUDIO, CHANNEL, END, RECORDING, START, Segment, Transcripts

_FORMATS = ("jsonl", "json", "csv", "tsv", "trn")


def export_format(path: str | os.PathLike[str], format: str | None = None) -> str:
    """Return the format to write to this path. A name that promises another one is refused."""
    suffix = Path(path).suffix.lower()
    promised = suffix if suffix in (*registry.UNREADABLE, ".gz") else registry.SUFFIXES.get(suffix)
    if promised not in (None, *_FORMATS) or (promised and format and promised != format):
        raise HarnessError(
            f"{os.fspath(path)}: cannot export {format or 'transcripts'} to a {suffix} file. "
            f"End the name in .{format or ', .'.join(_FORMATS)}."
        )
    return format or promised or "jsonl"


def export_text(
    transcripts: Transcripts, format: str, *, hypotheses: list[str] | None = None
) -> str:
    """Return the whole file. With `hypotheses`, one for each row, it holds both sides."""
    if format not in _FORMATS:
        raise unknown("export format", format, _FORMATS)
    if format == "trn":
        if hypotheses is not None:
            raise HarnessError("trn holds one side only. Export results as jsonl or csv.")
        return "".join(_trn_lines(transcripts))
    header, rows = _table(transcripts, hypotheses)
    if format in ("csv", "tsv"):
        # In TSV a quote may be text, and in CSV a cell of several lines may be a stray quote.
        certain = format == "tsv" or any(
            "\n" in x or "\r" in x for x in chain(transcripts.texts, hypotheses or ())
        )
        return csv_text(header, rows, "\t" if format == "tsv" else ",", quote_all=certain)
    records = ({k: v for k, v in zip(header, row, strict=True) if v is not None} for row in rows)
    lines = [json.dumps(record, ensure_ascii=False) for record in records]
    return "[\n" + ",\n".join(lines) + "\n]\n" if format == "json" else "\n".join([*lines, ""])


def csv_text(
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    separator: str = ",",
    quote_all: bool = False,
) -> str:
    """Return CSV in which no text is a formula. Our reader removes the apostrophe that it adds."""
    out = io.StringIO()
    writer = csv.writer(
        out, delimiter=separator, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    )
    writer.writerows(map(_cell, row) for row in chain([header], rows))
    return out.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value


def _table(
    transcripts: Transcripts, hypotheses: list[str] | None
) -> tuple[list[str], Iterator[Sequence[object]]]:
    columns: dict[str, Sequence[object]] = {}
    if transcripts.ids is not None:
        columns["id"] = transcripts.ids
    if hypotheses is None:
        columns["text"] = transcripts.texts
    else:
        columns |= {"reference": transcripts.texts, "hypothesis": hypotheses}
    if transcripts.alternatives:
        columns[names.NOTATION] = ["sclite"] * len(transcripts)
    for name, values in transcripts.fields.items():
        # A field must not be read back as the id or a transcript.
        folded = names.fold(name)
        keyed = "id" not in columns and folded in names.ID + names.PATH
        columns[f"{name}_field" if folded in (*columns, *names.TEXT) or keyed else name] = values
    paths = transcripts.audio_paths
    if paths and (AUDIO in columns or paths != paths_in(transcripts.ids or [])):
        columns[AUDIO] = paths
    if transcripts.segments and hypotheses is None:
        columns["segments"] = [list(map(_segment, row)) or None for row in transcripts.segments]

    regions = [
        {"text": IGNORE, names.NOTATION: "sclite"}
        | dict(zip((RECORDING, CHANNEL, START, END), region, strict=True))
        for region in (transcripts.ignored if hypotheses is None else ())
    ]
    for name in (RECORDING, CHANNEL, START, END) if regions else ():
        columns.setdefault(name, [None] * len(transcripts))
    header = list(columns)
    extra = ([region.get(name) for name in header] for region in regions)
    return header, chain(zip(*columns.values(), strict=True), extra)


def _segment(segment: Segment) -> dict[str, object]:
    """Return a segment as Whisper writes it."""
    words = [
        {"word": w, "start": a, "end": b} for w, a, b in zip(*segment.words or (), strict=True)
    ]
    record = segment._asdict() | {"words": words or None}
    return {key: value for key, value in record.items() if value is not None}


def _trn_lines(transcripts: Transcripts) -> Iterator[str]:
    for key, text in zip(transcripts.labels, transcripts.texts, strict=True):
        words = " ".join(text.split())
        # A line that starts with ;; is a comment, unless a null word comes first.
        line = f"{'@ ' if words.startswith(';;') else ''}{words} ({key})".lstrip()
        row = trn.split(line)
        if row is None or row[0] != key or "\n" in key or "\r" in key:
            problem = "an id that trn cannot hold"
        elif notation.has_notation(text) and not transcripts.alternatives:
            problem = "braces, parentheses or an @ that trn would read as alternatives"
        else:
            yield line + "\n"
            continue
        raise HarnessError(f"{transcripts.source}: {key!r} has {problem}. Export as jsonl or csv.")
