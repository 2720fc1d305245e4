"""The errors that changed the meaning most."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from harness import measures
from harness.comparison.analysis import Analysis
from harness.transcripts.wording import NOTHING
from harness.views.blocks import Block, Quote, TableBlock, TableRow

if TYPE_CHECKING:  # It loads NumPy, which `score` does without.
    from harness.comparison.runs import AnalyzedRun

_MEASURE = "meaning_distance"
_FIRST_ROWS = 10
_NOTE = "A cost of 1 is about one word replaced by an unrelated one. The words are normalized."


def meaning_table(analysis: Analysis) -> TableBlock:
    """Return one run's costliest errors. It has no rows unless the meaning was measured."""
    rows = analysis.measured[_MEASURE].table if _MEASURE in analysis.measured else ()
    found = (row for row in rows if isinstance(row, measures.meaning.MeaningRow))
    return _table("Errors that changed the meaning most", found)


def meaning_blocks(sides: Sequence["AnalyzedRun"]) -> list[Block]:
    """Return one run's costliest errors, or those that only one of two runs makes."""
    if len(sides) == 1 or not all(_MEASURE in side.analysis.measured for side in sides):
        return [meaning_table(sides[-1].analysis)]
    old, new = (side.run for side in sides)
    return [
        _table("New errors that changed the meaning most", measures.meaning.not_in(new, old)),
        _table("Fixed errors that had changed the meaning most", measures.meaning.not_in(old, new)),
    ]


def _table(title: str, errors: Iterable["measures.meaning.MeaningRow"]) -> TableBlock:
    rows = [
        TableRow(
            (
                *(each.id, f"{each.cost:.1f}", ", ".join(each.changes)),
                *(Quote(each.reference) or NOTHING, Quote(each.output) or NOTHING),
            ),
            ("row", str(each.row), each.reference or each.output),
        )
        for each in errors
    ]
    header = "id", "cost", "changes", "reference", "output"
    return TableBlock(title, header, rows, "lr", _FIRST_ROWS, _NOTE)
