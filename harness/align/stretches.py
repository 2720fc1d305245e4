"""Where an alignment's errors lie in its two texts."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from harness.transcripts.alignment import DELETION, INSERTION

_ERROR = re.compile("[^=]")
_ERRORS = re.compile("[^=]+")


class ErrorStretch(NamedTuple):
    operations: str
    column: int
    """The first column."""
    said: slice
    """Of the reference's words."""
    heard: slice


def stretches(operations: str, pattern: re.Pattern[str] = _ERRORS) -> Iterator[ErrorStretch]:
    """Yield each match of `pattern`, by default each run of errors. They must cover all gaps."""
    deletions = insertions = 0
    for match in pattern.finditer(operations):
        found, (start, stop) = match[0], match.span()
        i, j = start - insertions, start - deletions
        deletions += found.count(DELETION)
        insertions += found.count(INSERTION)
        yield ErrorStretch(found, start, slice(i, stop - insertions), slice(j, stop - deletions))


def word_columns(operations: str, absent: str) -> list[int]:
    """Return the column of each word of the side that has no word at operation `absent`."""
    return [column for column, operation in enumerate(operations) if operation != absent]


def words_before(operations: str, absent: str) -> list[int]:
    """Count, for each column and for the end, the words of one side that come before it."""
    return list(accumulate(map(absent.__ne__, operations), initial=0))


def each_error(operations: str) -> Iterator[tuple[str, int, int]]:
    """Yield each error with the number of reference words and of output words before it."""
    deletions = insertions = 0
    for match in _ERROR.finditer(operations):
        yield match[0], match.start() - insertions, match.start() - deletions
        deletions += match[0] == DELETION
        insertions += match[0] == INSERTION
