"""Stored runs, as cells of a table."""

from collections.abc import Iterable, Sequence

from harness.measures import get_measure
from harness.transcripts.records import RunRecord
from harness.transcripts.wording import day_and_time, edits, rate
from harness.views.blocks import TableBlock, TableRow
from harness.views.terminal.screen import show

NO_RUNS = "There are no runs. Add one with `asr-harness run add`."


def show_runs(records: Sequence[RunRecord]) -> None:
    names = measure_names(records)
    rows = [
        TableRow((r.model, r.testset, day_and_time(r.created), *run_cells(r, names)))
        for r in records
    ]
    header = "model", "test set", "added", *run_header(records, names)
    table = TableBlock("", header, rows, "lllrl" + "r" * len(names))
    show([table, "Signatures", signatures(records)] if records else [NO_RUNS])


def measure_names(records: Iterable[RunRecord]) -> list[str]:
    """Return the measures that the runs have beside their headline rate."""
    scores = (record.score for record in records if record.score)
    return list(dict.fromkeys(name for s in scores for name in s.measures if name != s.rate))


def rate_cells(record: RunRecord) -> list[str]:
    """Return the rate and its counts."""
    return [rate(record.score), edits(record.score)] if record.score else ["not comparable", ""]


def measure_cell(record: RunRecord, name: str) -> str:
    values = record.score.measures if record.score else {}
    return get_measure(name).show(values[name]) if name in values else ""


def run_cells(record: RunRecord, measures: Sequence[str]) -> list[str]:
    """Return the cells under `run_header`: the rate, its counts, the measures and the marks."""
    shown = [measure_cell(record, name) for name in measures]
    return [*rate_cells(record), *shown, "; ".join(record.marks)]


def run_header(records: Iterable[RunRecord], measures: Sequence[str]) -> list[str]:
    return [rate_title(records), "", *measures, ""]


def rate_title(records: Iterable[RunRecord]) -> str:
    titles = {record.score.title for record in records if record.score}
    return " or ".join(sorted(titles)) or "WER"


def signatures(records: Iterable[RunRecord]) -> list[str]:
    found = {record.testset: record.score.signature for record in records if record.score}
    return [f"{name}: {signature}" for name, signature in sorted(found.items())]
