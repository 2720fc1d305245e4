"""Punctuation and case, from the raw text.

The raw words are aligned on their own, without case and marks, so that the normalizer's
rewriting has no effect on the result.
"""

from functools import partial

import numpy as np

from harness.align.arrays import Codes, code_points
from harness.align.backtrace import trace_encoded
from harness.measures import raw_words
from harness.measures.measure import Breakdown, Columns, MarkRow
from harness.measures.raw_words import MARKS
from harness.scoring import parallel
from harness.scoring.batches import batches
from harness.scoring.run import Run
from harness.scoring.texts import ScoredTexts
from harness.transcripts.alignment import DELETION, HIT, INSERTION


def direct(run: Run) -> Columns:
    """Return the marks that are right, said and heard, the words in a wrong case and in any."""
    return run.cached(_count_all)[0]


def table(run: Run) -> Breakdown:
    rows = (MarkRow(mark, *row) for mark, row in zip(MARKS, run.cached(_count_all)[1], strict=True))
    return tuple(row for row in rows if row.in_reference or row.in_output)


def _count_all(run: Run) -> tuple[Columns, list[list[int]]]:
    rows = range(len(run.references))
    tasks = [rows[batch] for batch in batches(run.references.texts, run.outputs.texts)]
    counted = parallel.spread(partial(_count, run.texts), tasks, "checking marks")
    by_row, by_mark = zip(*counted, strict=True)
    return np.hstack(by_row).tolist(), np.sum(by_mark, axis=0).tolist()


def _count(texts: ScoredTexts, rows: range) -> tuple[Codes, Codes]:
    """Return the five counts of each row, and the first three for each mark."""
    (said, heard), words = raw_words.read(
        [texts.normalizers[row].speech(texts.reference(row)) for row in rows],
        [texts.normalizers[row].speech(texts.outputs.texts[row]) for row in rows],
    )
    i, j = _paired(trace_encoded(said.keys, heard.keys, words), said.marks, heard.marks)
    row_of = np.repeat(np.arange(len(rows)), list(map(len, said.keys)))[i]
    marks = said.marks[i] & heard.marks[j], said.marks[i], heard.marks[j]
    cased = (code_points(said.keys)[i] == code_points(heard.keys)[j]) & (said.capitals[i] >= 0)
    counts = *map(np.bitwise_count, marks), cased & (said.capitals[i] != heard.capitals[j]), cased
    by_row = [np.bincount(row_of, each, len(rows)) for each in counts]
    by_mark = [[np.count_nonzero(each & 1 << n) for each in marks] for n in range(len(MARKS))]
    return np.array(by_row, np.int64), np.array(by_mark, np.int64)


def _paired(paths: list[str], said_marks: Codes, heard_marks: Codes) -> tuple[Codes, Codes]:
    """Return the places of the words that have a partner on the other side. Only they are judged.

    A mark is in its place on either side of words that only one text has, so the marks are
    changed to agree there.
    """
    operations = code_points([" ", " ".join(paths), " "])
    hits, ends = operations == ord(HIT), operations == ord(" ")
    # The words of each side up to each column.
    i, j = (np.cumsum(~ends & (operations != ord(absent))) for absent in (INSERTION, DELETION))
    bounds = np.flatnonzero(hits | ends)
    gaps = np.flatnonzero(np.diff(bounds) > 1)
    before, last = bounds[gaps], bounds[gaps + 1] - 1  # Around each run of errors.
    for own, own_marks, other, other_marks in (
        (i, said_marks, j, heard_marks),
        (j, heard_marks, i, said_marks),
    ):
        alone = hits[before] & (other[last] == other[before])
        mark = other_marks[other[before[alone]] - 1]
        agree = (mark > 0) & (mark == own_marks[own[last[alone]] - 1])
        own_marks[own[before[alone][agree]] - 1] = mark[agree]
    # Wrong words pair from the end, so that the mark of "20%" meets that of "twenty percent".
    sizes = np.minimum(i[last] - i[before], j[last] - j[before])
    back = np.repeat(sizes.cumsum(), sizes) - np.arange(sizes.sum())
    said, heard = (np.append(n[hits] - 1, np.repeat(n[last], sizes) - back) for n in (i, j))
    return said, heard
