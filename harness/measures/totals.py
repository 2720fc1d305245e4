"""Measures that follow from each utterance's N, S, D and I."""

from array import array
from typing import Any

from harness.measures.measure import Columns
from harness.scoring.run import Run


def edit_columns(run: Run) -> Columns:
    return run.tally.columns


def wrong_utterances(run: Run) -> Columns:
    wrong = array("q", map(bool, run.tally.errors))
    return wrong, array("q", [1]) * len(wrong)


def match_errors(n: Any, s: Any, d: Any, i: Any) -> tuple[Any, Any]:
    return s + d + i, n + i


def information_preserved(n: Any, s: Any, d: Any, i: Any) -> tuple[Any, Any]:
    hits, heard = n - s - d, n - d + i
    # An empty output preserves nothing: that is 0, not undefined.
    return hits * hits, n * (heard + (heard == 0))


def information_lost(n: Any, s: Any, d: Any, i: Any) -> tuple[Any, Any]:
    preserved, whole = information_preserved(n, s, d, i)
    return whole - preserved, whole
