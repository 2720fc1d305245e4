"""NIST's RTTM: speaker turns (`SPEAKER` rows) and, in some files, their words (`LEXEME`)."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace

from harness.formats.files import File
from harness.formats.nist.sclite import start_and_end
from harness.formats.recording import SpokenWord, one_turn, recordings
from harness.formats.table import Table
from harness.transcripts.model import Region, Segment

_READ = ("SPEAKER", "LEXEME", "NOSCORE")
_SKIPPED = frozenset(
    "SPKR-INFO SEGMENT NON-LEX NON-SPEECH NO_RT_METADATA FILLER EDIT IP CB SU A/P".split()  # noqa: SIM905
)


def recognizes(file: File) -> bool:
    first = next((line.strip() for line in file.head if not line.startswith(";;")), "")
    return "<NA>" in first and first.split()[0] in (*_READ, *_SKIPPED)


def read(file: File) -> Table:
    """Return a row for each recording."""
    spoken: dict[str, list[SpokenWord]] = defaultdict(list)
    ignored = []
    for number, line in file.filled_lines((";;", "#")):
        try:
            kind, name, channel, begin, length, word, _, speaker, *_ = line.split()
            if kind in _SKIPPED:
                continue
            start, end = start_and_end(begin, length)
            if kind not in _READ or end < start:
                raise ValueError(kind)
        except ValueError:
            raise file.error(
                number, "expected a row such as SPEAKER rec1 1 0.5 1.5 <NA> <NA> ann <NA> <NA>."
            ) from None
        if kind == "NOSCORE":
            ignored.append(Region(name, "", start, end))
        elif kind == "SPEAKER" or word != "<NA>":
            who = None if speaker == "<NA>" else speaker
            spoken[name].append((word if kind == "LEXEME" else "", start, end, who, channel))
    found = {name: _segments(rows) for name, rows in spoken.items()}
    has_words = any(each.text for segments in found.values() for each in segments)
    return replace(recordings("rttm", file, found), ignored=ignored, has_words=has_words)


def _segments(rows: list[SpokenWord]) -> list[Segment]:
    """Put each word in the turn of its speaker that holds it, or else in a segment of its own."""
    rows.sort(key=lambda row: row[1] or 0)
    segments = [Segment(*row) for row in rows if not row[0]]
    by_speaker: dict[str | None, list[int]] = defaultdict(list)
    for n, turn in enumerate(segments):
        by_speaker[turn.speaker].append(n)
    held: dict[int, list[SpokenWord]] = defaultdict(list)
    starts = {who: [segments[n].start or 0 for n in own] for who, own in by_speaker.items()}
    for word in (row for row in rows if row[0]):
        middle, own = ((word[1] or 0) + (word[2] or 0)) / 2, by_speaker[word[3]]
        before = bisect_right(starts.get(word[3], ()), middle)
        if before and middle <= (segments[own[before - 1]].end or 0):
            held[own[before - 1]].append(word)
        else:
            segments.append(Segment(*word))
    for n, words in held.items():
        said = one_turn(words)
        segments[n] = segments[n]._replace(text=said.text, words=said.words)
    return segments
