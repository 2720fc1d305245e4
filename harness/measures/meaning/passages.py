"""Cutting an alignment into short passages around its errors."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from harness.normalizers import join_words
from harness.transcripts.alignment import HIT, Alignment

CONTEXT = 2
"""Hits that a passage keeps on each side. Errors with fewer than twice as many between join."""
MOST_COLUMNS = 40
"""A longer stretch of errors is cut anywhere."""

_ERRORS = re.compile(f"[^{HIT}]+(?:{HIT}{{1,{2 * CONTEXT - 1}}}[^{HIT}]+)*")


class Passage(NamedTuple):
    said: str
    heard: str


def passages(alignment: Alignment) -> Iterator[Passage]:
    """Yield passages that hold every error once."""
    columns = list(alignment.columns()) if alignment.errors else []
    for errors in _ERRORS.finditer(alignment.operations):
        start, end = max(errors.start() - CONTEXT, 0), min(errors.end() + CONTEXT, len(columns))
        pieces = ceil((end - start) / MOST_COLUMNS)
        cuts = (start + (end - start) * n // pieces for n in range(pieces + 1))
        for low, high in pairwise(cuts):
            _, said, heard = zip(*columns[low:high], strict=True)
            yield Passage(join_words([*filter(None, said)]), join_words([*filter(None, heard)]))
