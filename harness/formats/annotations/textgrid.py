"""Praat's TextGrid, in its long and its short text form."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace

from harness.formats.annotations.tiers import Tier, read_tiers
from harness.formats.files import File
from harness.formats.table import Table
from harness.transcripts.model import Segment

# Both forms are the same strings and numbers in the same order. All else is commentary.
_VALUE = re.compile(r'"((?:[^"]|"")*+)"|![^\n]*|(?<![^\s=])(-?\.?\d[-+.\deE]*)(?!\S)')


def recognizes(file: File) -> bool:
    return file.head[0].startswith('File type = "ooTextFile')


def read(file: File) -> Table:
    with file.open() as stream:  # Praat writes UTF-16 as soon as one letter is not ASCII.
        if stream.read(2) in (codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE):
            file = replace(file, source=replace(file.source, encoding="utf-16"))
    values = (found[found.lastindex] for found in _VALUE.finditer(file.text()) if found.lastindex)
    try:
        _, kind, _, _, count = _take(values, 5)
        tiers = [_tier(values) for _ in range(int(count))]
        if kind != "TextGrid" or next(values, None) is not None:
            raise ValueError(kind)
    except ValueError as error:
        raise file.error(
            None, "not a whole TextGrid. Save it from Praat as a text file."
        ) from error
    return read_tiers("textgrid", file, tiers)


def _tier(values: Iterator[str]) -> Tier:
    kind, name, _, _, count = _take(values, 5)
    rows = [_take(values, 3 if kind == "IntervalTier" else 2) for _ in range(int(count))]
    intervals = rows if kind == "IntervalTier" else []  # Points mark events, not speech.
    return Tier(name, [Segment(t.replace('""', '"'), float(a), float(b)) for a, b, t in intervals])


def _take(values: Iterator[str], count: int) -> list[str]:
    """Return the next values, or raise `ValueError` if the file ends first."""
    taken = [value for _, value in zip(range(count), values, strict=False)]
    if len(taken) < count:
        raise ValueError(count)
    return taken
