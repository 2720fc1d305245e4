"""sclite's stm: recording, channel, speaker, start, end, an optional label and the words."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from harness.formats.files import File
from harness.formats.nist.sclite import TIME, has_times, seconds
from harness.formats.table import Table, from_rows
from harness.transcripts.model import CHANNEL, DURATION, END, RECORDING, SPEAKER, START

_LINE = re.compile(rf"(\S+)\s+(\S+)\s+(\S+)\s+({TIME})\s+({TIME})(?:\s+(<[^\s<>]*>))?(?:\s+(.*))?")


def recognizes(file: File) -> bool:
    return has_times(file, _LINE, 4)


def read(file: File) -> Table:
    names = (RECORDING, CHANNEL, SPEAKER, START, END, DURATION, "label", "text")
    table = from_rows("stm", file, names, _rows(file))
    return replace(table, columns={"id": _ids(table), **table.columns}, sclite=True)


def _rows(file: File) -> Iterator[tuple[object, ...]]:
    for number, line in file.filled_lines(";;"):
        row = _LINE.fullmatch(line)
        if not row:
            raise file.error(
                number, "expected recording, channel, speaker, start, end and then the words."
            )
        start, end = seconds(row[4]), seconds(row[5])
        if end < start:
            raise file.error(number, "the segment ends before it starts. Correct its times.")
        label = row[6] and row[6][1:-1]
        yield number, *row.group(1, 2, 3), start, end, round(end - start, 6), label, row[7] or ""


def _ids(table: Table) -> list[str]:
    """Return the recordings' names if each has one segment, else `recording_channel_start_end`."""
    columns = table.columns
    recordings: list[str] = columns[RECORDING]
    if len(set(recordings)) == len(recordings):
        return list(recordings)
    places = zip(recordings, columns[CHANNEL], columns[START], columns[END], strict=True)
    ids = [f"{name}_{channel}_{start:.3f}_{end:.3f}" for name, channel, start, end in places]
    counts = Counter(ids)
    return [
        key if counts[key] == 1 else f"{key}_{speaker}"
        for key, speaker in zip(ids, columns[SPEAKER], strict=True)
    ]
