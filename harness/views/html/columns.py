"""One utterance's alignments as columns: the reference over each model's word."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from operator import ne
from typing import NamedTuple

from harness.align.backtrace import trace
from harness.normalizers import is_unspaced
from harness.transcripts.alignment import DELETION, HIT, INSERTION, Alignment

FOLD_WORDS = 20
CONTEXT_WORDS = 4
BLOCK_WORDS = 120

MarkedWord = tuple[str, bool]
"""A word, or "" for none, and whether it is an error."""


class Stretch(NamedTuple):
    """Words that all rows share ("same" or "fold"), or one column.

    A column is a "new", "old" or "fixed" error, or a "choice" among the reference's alternatives.
    """

    kind: str
    cells: Sequence[MarkedWord]
    words: int = 1


def blocks(alignments: Sequence[Alignment]) -> list[list[Stretch]]:
    """Paragraphs of stretches. The last alignment is the candidate's."""
    found: list[list[Stretch]] = [[]]
    shown = 0
    for stretch in _stretches(alignments):
        if shown >= BLOCK_WORDS:
            found.append([])
            shown = 0
        found[-1].append(stretch)
        shown += 1 if stretch.kind == "fold" else stretch.words
    return found


def _stretches(alignments: Sequence[Alignment]) -> Iterator[Stretch]:
    for kind, group in groupby(_columns(alignments), _kind):
        if kind != "same":
            yield from (Stretch(kind, cells) for cells in group)
            continue
        words = [cells[0][0] for cells in group]
        parts = [(kind, words)]
        if len(words) > FOLD_WORDS and len(alignments[-1].reference) > BLOCK_WORDS:
            n = CONTEXT_WORDS
            parts = [(kind, words[:n]), ("fold", words[n:-n]), (kind, words[-n:])]
        yield from (Stretch(name, [(_joined(part), False)], len(part)) for name, part in parts)


def _kind(cells: Sequence[MarkedWord]) -> str:
    *before, now = (wrong for _, wrong in cells[1:])
    if now:
        return "old" if any(before) else "new"
    if any(before):
        return "fixed"
    return "same" if len(set(cells)) == 1 else "choice"


def _columns(alignments: Sequence[Alignment]) -> Iterator[list[MarkedWord]]:
    first, last = alignments[0].reference, alignments[-1].reference
    # With alternatives, each model may have been scored against another path of the reference.
    paths = HIT * len(last) if first == last else trace([first], [last])[0]
    places = [_places(alignment) for alignment in alignments]
    for operation in paths:
        takes_part = [operation != INSERTION, operation != DELETION][-len(places) :]
        here = (next(p) if on else ((), "", "") for p, on in zip(places, takes_part, strict=True))
        inserted, said, heard = zip(*here, strict=True)
        yield from _inserted(inserted)
        reference = " / ".join(dict.fromkeys(filter(None, said)))
        yield [(reference, False), *zip(heard, map(ne, said, heard), strict=True)]
    yield from _inserted([next(each)[0] for each in places])


def _places(alignment: Alignment) -> Iterator[tuple[Sequence[str], str, str]]:
    """Yield what was inserted before each reference word, the word, and what was heard for it."""
    inserted: list[str] = []
    for operation, said, heard in alignment.columns():
        if operation == INSERTION:
            inserted.append(heard)
        else:
            yield inserted, said, heard
            inserted = []
    yield inserted, "", ""  # What was inserted at the end.


def _inserted(words: Sequence[Sequence[str]]) -> Iterator[list[MarkedWord]]:
    for column in zip_longest(*words, fillvalue=""):
        yield [("", False), *((word, bool(word)) for word in column)]


def _joined(words: list[str]) -> str:
    """Characters of an unspaced script stay together."""
    return " ".join(("" if tight else " ").join(run) for tight, run in groupby(words, is_unspaced))
