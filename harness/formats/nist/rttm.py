"""NIST's RTTM: speaker turns (`SPEAKER` rows) and, in some files, their words (`LEXEME`)."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace

from harness.formats.files import File
from harness.formats.nist.sclite import TIME, seconds
from harness.formats.recording import SpokenWord, recordings, turns
from harness.formats.table import Table
from harness.transcripts.model import Region, Segment

_ROW = re.compile(
    rf"([A-Z_]+)\s+(\S+)\s+(\S+)\s+({TIME})\s+({TIME})\s+(\S+)\s+\S+\s+(\S+)(?:\s.*)?"
)
_READ = ("SPEAKER", "LEXEME", "NOSCORE")
_SKIPPED = re.compile(
    r"(?:SPKR-INFO|SEGMENT|NON-LEX|NON-SPEECH|NO_RT_METADATA|FILLER|EDIT|IP|CB|SU|A/P)\s"
)


def recognizes(file: File) -> bool:
    first = next((line.strip() for line in file.head if not line.startswith(";;")), "")
    return "<NA>" in first and bool(_ROW.fullmatch(first) or _SKIPPED.match(first))


def read(file: File) -> Table:
    """Return a row for each recording."""
    spoken: dict[str, list[SpokenWord]] = defaultdict(list)
    ignored = []
    for number, line in file.filled_lines((";;", "#")):
        if _SKIPPED.match(line):
            continue
        row = _ROW.fullmatch(line)
        if not row or row[1] not in _READ or seconds(row[5]) < 0:
            raise file.error(
                number, "expected a row such as SPEAKER rec1 1 0.5 1.5 <NA> <NA> ann <NA> <NA>."
            )
        start = seconds(row[4])
        end = round(start + seconds(row[5]), 6)
        if row[1] == "NOSCORE":
            ignored.append(Region(row[2], "", start, end))
        elif row[1] == "SPEAKER" or row[6] != "<NA>":
            word = row[6] if row[1] == "LEXEME" else ""
            spoken[row[2]].append((word, start, end, None if row[7] == "<NA>" else row[7], row[3]))
    found = {name: _segments(rows) for name, rows in spoken.items()}
    return replace(recordings("rttm", file, found), ignored=ignored)


def _segments(rows: list[SpokenWord]) -> list[Segment]:
    """Put each word in the turn of its speaker that holds it, or else in a segment of its own."""
    rows.sort(key=lambda row: row[1] or 0)
    segments = [Segment(*row) for row in rows if not row[0]]
    by_speaker: dict[str | None, list[int]] = defaultdict(list)
    for n, turn in enumerate(segments):
        by_speaker[turn.speaker].append(n)
    held: dict[int, list[SpokenWord]] = defaultdict(list)
    for word in (row for row in rows if row[0]):
        middle, own = ((word[1] or 0) + (word[2] or 0)) / 2, by_speaker[word[3]]
        before = bisect_right(own, middle, key=lambda n: segments[n].start or 0)
        if before and middle <= (segments[own[before - 1]].end or 0):
            held[own[before - 1]].append((*word[:4], None))
        else:
            segments += turns([word])
    for n, words in held.items():
        [said] = turns(words)
        segments[n] = segments[n]._replace(text=said.text, words=said.words)
    return segments
