"""sclite's trn: the words, then the id in parentheses."""

import re
from collections.abc import Iterator
from dataclasses import replace

from harness.formats.files import File
from harness.formats.table import Table, from_rows
from harness.transcripts.model import SPEAKER

_AFTER_SPEAKER = re.compile("[-_]")


def split(line: str) -> tuple[str, str] | None:
    """Return the id and the text of a line."""
    text, opened, rest = line.rpartition("(")
    if not opened or not rest.endswith(")"):
        return None
    # Sphinx writes its score after the id.
    return re.sub(r" -\d+$", "", rest[:-1].strip()), text.rstrip()


def read(file: File) -> Table:
    table = replace(from_rows("trn", file, ("id", "text"), _rows(file)), sclite=True)
    # As in sclite, what precedes the first - or _ is the speaker, if it does group the ids.
    speakers = [_AFTER_SPEAKER.split(key, 1)[0].lower() for key in table.columns["id"]]
    if 1 < len(set(speakers)) < len(speakers):
        table.columns[SPEAKER] = speakers
    return table


def _rows(file: File) -> Iterator[tuple[int, str, str]]:
    for number, line in file.filled_lines(";;"):
        row = split(line)
        if row is None:
            raise file.error(number, "no id. End the line with one, as in: open the gate (s1-001)")
        yield number, *row
