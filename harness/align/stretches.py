"""Where an alignment's errors lie in its two texts."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from harness.transcripts.alignment import DELETION, INSERTION

_ERROR = re.compile("[^=]")
_ERRORS = re.compile("[^=]+")


class Stretch(NamedTuple):
    operations: str
    column: int
    """The first column."""
    said: slice
    """Of the reference's words."""
    heard: slice


def stretches(operations: str, pattern: re.Pattern[str] = _ERRORS) -> Iterator[Stretch]:
    """Each match of `pattern`, by default each run of errors. Matches must cover all gaps."""
    deletions = insertions = 0
    for match in pattern.finditer(operations):
        found, (start, stop) = match[0], match.span()
        said, heard = start - insertions, start - deletions
        deletions += found.count(DELETION)
        insertions += found.count(INSERTION)
        yield Stretch(found, start, slice(said, stop - insertions), slice(heard, stop - deletions))


def word_columns(operations: str, absent: str) -> list[int]:
    """The column of each word of one side: the side that has no word at operation `absent`."""
    return [column for column, operation in enumerate(operations) if operation != absent]


def words_before(operations: str, absent: str) -> list[int]:
    """For each column and for the end, how many words of one side come before it."""
    return list(accumulate(map(absent.__ne__, operations), initial=0))


def error_pairs(operations: str) -> Iterator[tuple[int | None, int | None]]:
    """For each error, the positions of its reference word and of its output word."""
    deletions = insertions = 0
    for match in _ERROR.finditer(operations):
        said, heard = match.start() - insertions, match.start() - deletions
        if match[0] == DELETION:
            deletions += 1
            yield said, None
        elif match[0] == INSERTION:
            insertions += 1
            yield None, heard
        else:
            yield said, heard
