"""Write transcripts so that they score the same when read back."""

import csv
import io
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from harness.formats import names, trn
from harness.formats.delimited import FORMULA
from harness.formats.files import split_name
from harness.formats.sclite import IGNORE
from harness.transcripts import notation
from harness.transcripts.errors import HarnessError, unknown
from harness.transcripts.model import CHANNEL, END, RECORDING, START, Transcripts

_FORMATS = ("jsonl", "csv", "trn")


def export_format(path: str | os.PathLike[str]) -> str | None:
    """The format that a file's name asks for."""
    suffix = split_name(path)[1][1:]
    return suffix if suffix in _FORMATS else {"json": "jsonl", "ndjson": "jsonl"}.get(suffix)


def export_text(
    transcripts: Transcripts, format: str, *, hypotheses: list[str] | None = None
) -> str:
    """The whole file. With `hypotheses`, one for each row, it holds both sides."""
    if format not in _FORMATS:
        raise unknown("export format", format, _FORMATS)
    if format == "trn":
        if hypotheses is not None:
            raise HarnessError("trn holds one side only. Export results as jsonl or csv.")
        return "".join(_trn_lines(transcripts))
    header, rows = _table(transcripts, hypotheses)
    if format == "csv":
        return csv_text(header, rows)
    records = ({k: v for k, v in zip(header, row, strict=True) if v is not None} for row in rows)
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV in which no text is a formula. Our reader removes the apostrophe that this adds."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_cell, row) for row in chain([header], rows))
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

    regions = [
        {"text": IGNORE, names.NOTATION: "sclite"}
        | dict(zip((RECORDING, CHANNEL, START, END), region, strict=True))
        for region in (transcripts.ignored if hypotheses is None else ())
    ]
    header = list(columns)
    extra = ([region.get(name) for name in header] for region in regions)
    return header, chain(zip(*columns.values(), strict=True), extra)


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
