"""What sclite's formats share: times, alternatives and ignored regions."""

import re
from dataclasses import replace

from harness.formats import columns, names
from harness.formats.files import File
from harness.formats.source import Side
from harness.formats.table import Table
from harness.formats.values import as_ids, as_key, as_seconds, as_texts
from harness.transcripts import notation
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import CHANNEL, END, RECORDING, START, Region

IGNORE = "IGNORE_TIME_SEGMENT_IN_SCORING"
_IGNORED = re.compile(rf"\s*{IGNORE.replace('_', '_?')}\s*", re.IGNORECASE)
TIME = r"-?(?:\d{1,12}(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d{1,2})?"


def seconds(time: str) -> float:
    return float(time.replace(",", "."))


def start_and_end(start: str, duration: str) -> tuple[float, float]:
    """Return the times of a row that gives a duration, or raise `ValueError`."""
    begin = seconds(start)
    end = begin + seconds(duration)
    if not abs(end) < 1e12:
        raise ValueError(end)
    return begin, round(end * 1e6) / 1e6  # Far quicker than round(end, 6).


def has_times(file: File, pattern: re.Pattern[str], start: int) -> bool:
    """Return whether most lines have a channel and two times, unlike a transcript of digits.

    In `pattern`, group 2 is the channel and group `start` is the first time.
    """
    lines = [line.strip() for line in file.head if not line.startswith(";;")]
    rows = [row for row in map(pattern.fullmatch, lines) if row]
    if len(rows) <= 0.8 * len(lines):
        return False
    if all(row[2] in ("A", "B") for row in rows):
        return True
    one_channel = all(re.fullmatch(r"(?:ch(?:annel)?_?)?[A-Z\d]", row[2]) for row in rows)
    points = sum("." in row[start] + row[start + 1] for row in rows)
    return points > 0 if one_channel else points > max(2, len(rows) / 2)


def split_ignored(table: Table, text_field: str) -> Table:
    """Return the table with the rows that mark an ignored region moved to `ignored`."""
    is_timed = {RECORDING, START, END} <= table.columns.keys()
    texts = table.columns[text_field] if table.sclite or is_timed else []
    marked = [_IGNORED.fullmatch(str(text)) is not None for text in texts]
    if not any(marked):
        return table
    ignored = table.take([row for row, mark in enumerate(marked) if mark])
    if not is_timed:
        raise ignored.error(0, f"{IGNORE} needs the times of an stm. Delete the utterance.")
    places = zip(
        as_ids(ignored, RECORDING),
        map(as_key, ignored.columns.get(CHANNEL, [""] * len(ignored))),
        as_seconds(ignored, START),
        as_seconds(ignored, END),
        strict=True,
    )
    regions = [Region(name, channel, start or 0, end or 0) for name, channel, start, end in places]
    return replace(
        table.take([row for row, mark in enumerate(marked) if not mark]), ignored=regions
    )


def notation_columns(table: Table) -> list[str]:
    """Return the column by which an exported table says that it uses this notation, if any."""
    found = columns.named(table, [names.NOTATION])
    return [name for name in found if all(cell == "sclite" for cell in table.columns[name])]


def read_notation(table: Table, text_field: str, side: Side) -> Table:
    """Return the table with its notation checked.

    An output is reduced to its first alternatives. Were the best of them scored, listing more
    would lower its error rate.
    """
    texts = list(as_texts(table, text_field))
    for row, text in enumerate(texts):
        if notation.has_notation(text):
            try:
                items = notation.parse(text)
            except HarnessError as error:
                raise table.error(row, f"{error}.") from error
            if side is Side.HYPOTHESIS:
                texts[row] = " ".join(notation.first_reading(items))
    return replace(table, columns=table.columns | {text_field: texts}, sclite=True)
