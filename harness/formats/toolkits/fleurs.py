"""FLEURS: TSV without a header. Its first column numbers sentences, so the file name is the id."""

import re
from collections.abc import Iterator
from dataclasses import replace

from harness.formats.files import File
from harness.formats.table import Table, from_rows

_SAMPLE_RATE = 16_000
_ROW = re.compile(r"(\d+)\t([^\t]+)\t([^\t]*)\t([^\t]*)\t[^\t]*\t(\d{1,12})\t([^\t]*)")


def recognizes(file: File) -> bool:
    row = _ROW.fullmatch(file.head[0])
    return row is not None and row[2].endswith(".wav")


def read(file: File) -> Table:
    names = ("sentence_id", "file_name", "raw_transcription", "transcription", "duration", "gender")
    return replace(from_rows("fleurs", file, names, _rows(file)), text_field="raw_transcription")


def _rows(file: File) -> Iterator[tuple[object, ...]]:
    for number, line in file.filled_lines():
        row = _ROW.fullmatch(line) or _ROW.fullmatch(line + "\t")
        if not row:
            raise file.error(number, "FLEURS has 7 columns with tabs between. Repair the row.")
        yield number, *row.group(1, 2, 3, 4), int(row[5]) / _SAMPLE_RATE, row[6]
