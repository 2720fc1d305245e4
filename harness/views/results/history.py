"""The history and the leaderboard, as tables and as CSV."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from harness.comparison.standings import Leaderboard
from harness.comparison.trends import HistoryEntry, main_rate
from harness.comparison.where import Where
from harness.formats import csv_text
from harness.transcripts.wording import key_values, masked, printable
from harness.views.blocks import Block, TableBlock, TableRow
from harness.views.results.records import NO_RUNS, measure_names, run_cells, run_header
from harness.views.results.where import narrowing
from harness.views.terminal.screen import show, write

_CSV_COLUMNS = (
    "testset model created wer substitutions deletions insertions reference_words missing extra "
    "delta change is_baseline trained_on comparable signature notes"
)


def show_history(entries: Sequence[HistoryEntry], where: Where | None = None) -> None:
    groups = groupby(entries, lambda entry: entry.run.testset)
    blocks = [block for _, own in groups for block in history_blocks(list(own))]
    show([*narrowing(where), *(blocks or [NO_RUNS])])


def history_blocks(entries: Sequence[HistoryEntry]) -> Iterator[Block]:
    """Yield the table of one test set's runs, its events, and any drift that matters now."""
    runs = [entry.run for entry in entries]
    names, rows = measure_names(runs), []
    for entry in entries:
        *cells, marks = run_cells(entry.run, names)
        marks = "; ".join(filter(None, [marks, "drift" * bool(entry.drift)]))
        added = f"{entry.run.created:%Y-%m-%d}"
        rows.append(TableRow((entry.run.model, added, entry.movement, *cells, marks)))
    title = runs[0].testset + next((f" ({run.score.signature})" for run in runs if run.score), "")
    header = "model", "added", "change", *run_header(runs, names)
    yield TableBlock(title, header, rows, "lllrl" + "r" * len(names))
    yield [f"{e.created:%Y-%m-%d}: {e.text}" for entry in entries for e in entry.events]
    watched = (entry for entry in entries if entry.run.is_baseline or entry is entries[-1])
    yield [f"Drift: {entry.run.model} is {entry.drift}." for entry in watched if entry.drift]


def history_csv(entries: Sequence[HistoryEntry], where: Where | None = None) -> None:
    columns, names = _CSV_COLUMNS.split(), measure_names(entry.run for entry in entries)
    rows = []
    for entry in entries:
        data = entry.to_dict()
        values, drift = data.get("measures", {}), entry.drift and entry.drift.model
        meta = key_values(entry.run.meta, "; ")
        steps = entry.step, entry.spike
        rows.append([*map(data.get, columns), meta, drift, *map(values.get, names), *steps])
    _print_csv([*columns, "meta", "drift_from", *names, "step", "spike"], rows, where)


def leaderboard_csv(board: Leaderboard, where: Where | None = None) -> None:
    header = [name + " (not averaged)" * (name in board.left_out) for name in board.testsets]
    rows = []
    for each in board.standings:
        rates = (main_rate(each.runs[n]) if n in each.runs else None for n in board.testsets)
        place = each.place.rank, *(each.place.interval or (None, None)), each.place.tied_with_best
        rows.append([each.model, each.average, *rates, *place])
    ranks = "rank", "interval_low", "interval_high", "tied_with_best"
    _print_csv(["model", "average_wer", *header, *ranks], rows, where)


def _print_csv(
    header: Sequence[str], rows: Sequence[Sequence[object]], where: Where | None
) -> None:
    if where:
        header, rows = [*header, "where"], [[*row, str(where)] for row in rows]
    safe = [[printable(masked(c)) if isinstance(c, str) else c for c in row] for row in rows]
    write(csv_text([printable(masked(name)) for name in header], safe))
