"""What sclite's formats share: times, alternatives and ignored regions."""

from harness.formats.source import Side
from harness.formats.table import Table
from harness.formats.values import as_ids, as_seconds
from harness.transcripts import notation
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import CHANNEL, END, RECORDING, START, Region

IGNORE = "IGNORE_TIME_SEGMENT_IN_SCORING"
TIMED_WORDS = "timed words"
"""The column of a ctm that yields the time of each word's middle, and the word."""
TIME = r"-?(?:\d{1,12}(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d{1,2})?"


def seconds(time: str) -> float:
    return float(time.replace(",", "."))


def split_ignored(table: Table, text_field: str) -> tuple[Table, list[Region]]:
    """The rows that are scored, and the regions that are not."""
    marked = [str(text).strip().upper() == IGNORE for text in table.columns[text_field]]
    if not any(marked):
        return table, []
    ignored = table.take([row for row, mark in enumerate(marked) if mark])
    if not {RECORDING, CHANNEL, START, END} <= table.columns.keys():
        raise ignored.error(0, f"{IGNORE} needs the times of an stm. Delete the utterance.")
    places = zip(
        as_ids(ignored, RECORDING),
        as_ids(ignored, CHANNEL),
        as_seconds(ignored, START),
        as_seconds(ignored, END),
        strict=True,
    )
    regions = [Region(name, channel, start or 0, end or 0) for name, channel, start, end in places]
    return table.take([row for row, mark in enumerate(marked) if not mark]), regions


def checked(table: Table, texts: list[str], side: Side) -> list[str]:
    """Refuse malformed notation. An output is reduced to its first alternatives.

    Were the best of an output's alternatives scored, listing more would lower its error rate.
    """
    result = list(texts)
    for row, text in enumerate(texts):
        if notation.has_notation(text):
            try:
                items = notation.parse(text)
            except HarnessError as error:
                raise table.error(row, f"{error}.") from error
            if side is Side.HYPOTHESIS:
                result[row] = " ".join(notation.first_reading(items))
    return result
