"""Read transcripts from the files that people have, and write them out again."""

import gzip
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.errors import HarnessError
from harness.transcript import Transcripts

NAMES = ("jsonl",)


@dataclass(frozen=True)
class Source:
    path: str | os.PathLike[str]
    format: str | None = None
    id_field: str | None = None
    text_field: str | None = None
    encoding: str = "utf-8"
    metadata: str | os.PathLike[str] | None = None


def read_text(path: str | os.PathLike[str], encoding: str = "utf-8") -> str:
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise HarnessError(f"{path}: {error.strerror}") from error
    return (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode(encoding)


def read_lines(path: str | os.PathLike[str], encoding: str = "utf-8") -> list[str]:
    return read_text(path, encoding).removesuffix("\n").split("\n")


def read_references(source: Source, hypotheses: Sequence[Source] = ()) -> Transcripts:
    rows = [json.loads(line) for line in read_lines(source.path, source.encoding) if line]
    return Transcripts(
        Path(source.path).name,
        [row["text"] for row in rows],
        [str(row["id"]) for row in rows],
        {name: [row.get(name) for row in rows] for name in rows[0] if name not in ("id", "text")},
    )


def read_hypotheses(source: Source, references: Transcripts) -> Transcripts:
    return read_references(source)


def export_format(path: str | os.PathLike[str]) -> str | None:
    suffix = Path(path).suffix[1:].lower()
    return suffix if suffix in ("jsonl", "csv", "trn") else None


def csv_text(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    import csv
    import io

    out = io.StringIO()
    csv.writer(out).writerows([header, *rows])
    return out.getvalue()


def export_text(
    transcripts: Transcripts, format: str, *, hypotheses: list[str] | None = None
) -> str:
    rows = zip(transcripts.labels, transcripts.texts, strict=True)
    return "".join(json.dumps({"id": key, "text": text}) + "\n" for key, text in rows)
