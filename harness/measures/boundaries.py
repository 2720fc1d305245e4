"""The edit distance between two short runs of words when word boundaries are free."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from harness.align.stretches import ErrorStretch, stretches
from harness.measures.measure import Meter
from harness.normalizers.cache import Cache
from harness.scoring.run import Run
from harness.transcripts.alignment import HIT, SUBSTITUTION, Alignment

MAX_PARTS = 6
"""The most words that are joined into one."""

# A split word can push its neighbours out of line, so errors close to each other are realigned
# together. The bound on their number keeps the time linear.
HITS_BETWEEN_WINDOWS = 3
_NEARBY_ERRORS = re.compile(f"[^=](?:={{0,{HITS_BETWEEN_WINDOWS - 1}}}[^=]){{0,49}}")
_HYPHEN = re.compile(r"(?<=\w)[-‐‑](?=\w)")

Joins = dict[tuple[int, int], list[tuple[int, int]]]
"""From where two groups of the same letters end to where they start, on both sides."""
Guard = Callable[[Sequence[str], Sequence[str]], bool]


def meter(run: Run) -> Meter:
    return Meter(lambda batch: map(_count, batch))


def _count(alignment: Alignment) -> tuple[int, int]:
    errors = 0
    for window in windows(alignment.operations):
        wrong = len(window.operations) - window.operations.count(HIT)
        if wrong > 1 or SUBSTITUTION in window.operations:
            said, heard = alignment.reference[window.said], alignment.hypothesis[window.heard]
            if joins := find_joins(said, heard):
                wrong = distance(said, heard, joins, [1] * len(said), [1] * len(heard))
        errors += wrong
    return errors, len(alignment.reference)


def windows(operations: str) -> Iterator[ErrorStretch]:
    return stretches(operations, _NEARBY_ERRORS)


def find_joins(said: list[str], heard: list[str], allowed: Guard | None = None) -> Joins:
    """Return the groups of words that are the same but for their boundaries."""
    joins: Joins = {}
    left, right = list(map(_letters, said)), list(map(_letters, heard))
    for i, word in enumerate(left):
        for j, other in enumerate(right):
            if word[0] != other[0] or said[i] == heard[j]:
                continue
            if end := _common_end(left, right, i, j):
                groups = said[i : end[0]], heard[j : end[1]]
                if _only_boundaries_differ(*groups) and (allowed is None or allowed(*groups)):
                    joins.setdefault(end, []).append((i, j))
    return joins


# Case is folded because joining changes it: "Haus Tür", "Haustür".
_letters = Cache[str, str](lambda word: _HYPHEN.sub("", word).casefold()).__getitem__


def _common_end(left: list[str], right: list[str], i: int, j: int) -> tuple[int, int] | None:
    """Add words to whichever side is shorter, until both have the same letters or cannot."""
    a, b = left[i], right[j]
    limits = min(len(left), i + MAX_PARTS), min(len(right), j + MAX_PARTS)
    while a != b:
        if b.startswith(a) and i + 1 < limits[0]:
            i += 1
            a += left[i]
        elif a.startswith(b) and j + 1 < limits[1]:
            j += 1
            b += right[j]
        else:
            return None
    return i + 1, j + 1


def _only_boundaries_differ(said: list[str], heard: list[str]) -> bool:
    one, other = (_HYPHEN.sub(" ", " ".join(words)).casefold() for words in (said, heard))
    if len(said) == len(heard) == 1 and one == other:
        return False  # A matter of case alone.
    # "1 5" is not "15".
    return re.findall(r"\d+", one) == re.findall(r"\d+", other)


def distance(
    said: list[str], heard: list[str], joins: Joins, deleting: list[int], inserting: list[int]
) -> int:
    """Return the least cost, given that of deleting and inserting each word. Joins are free."""
    table = [list(accumulate(inserting, initial=0))]
    for i, (word, deletion) in enumerate(zip(said, deleting, strict=True), 1):
        above = table[-1]
        row = [best := above[0] + deletion]
        for j, other in enumerate(heard, 1):
            best = min(best + inserting[j - 1], above[j] + deletion, above[j - 1] + (word != other))
            if (i, j) in joins:
                best = min(best, *(table[a][b] for a, b in joins[i, j]))
            row.append(best)
        table.append(row)
    return table[-1][-1]
