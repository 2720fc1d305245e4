"""The history and the leaderboard, as tables and as CSV."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from harness.comparison.trends import HistoryEntry, Leaderboard
from harness.formats import csv_text
from harness.transcripts.wording import key_values, masked, percent, printable
from harness.views.blocks import Block, TableBlock, TableRow
from harness.views.results.records import NO_RUNS, measure_names, run_cells, run_header, signatures
from harness.views.terminal.screen import show, write

_CSV_COLUMNS = (
    "testset model created wer substitutions deletions insertions reference_words missing extra "
    "delta change is_baseline trained_on comparable signature notes"
)


def show_history(entries: Sequence[HistoryEntry]) -> None:
    groups = groupby(entries, lambda entry: entry.run.testset)
    show([block for _, own in groups for block in history_blocks(list(own))] or [NO_RUNS])


def history_blocks(entries: Sequence[HistoryEntry]) -> Iterator[Block]:
    """Yield the table of one test set's runs, and any drift of its baseline or its newest run."""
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
    watched = (entry for entry in entries if entry.run.is_baseline or entry is entries[-1])
    yield [f"Drift: {entry.run.model} is {entry.drift}." for entry in watched if entry.drift]


def history_csv(entries: Sequence[HistoryEntry]) -> None:
    columns, names = _CSV_COLUMNS.split(), measure_names(entry.run for entry in entries)
    rows = []
    for entry in entries:
        data = entry.to_dict()
        values, drift = data.get("measures", {}), entry.drift and entry.drift.model
        meta = key_values(entry.run.meta, "; ")
        rows.append([*map(data.get, columns), meta, drift, *map(values.get, names)])
    _print_csv([*columns, "meta", "drift_from", *names], rows)


def show_leaderboard(board: Leaderboard) -> None:
    records = [run for standing in board.standings for run in standing.runs.values()]
    names, rows = measure_names(records), []
    for each in board.standings:
        label = each.model, "incomplete" if each.average is None else percent(each.average)
        for name in (name for name in board.testsets if name in each.runs):
            rows.append(TableRow((*label, name, *run_cells(each.runs[name], names))))
            label = "", ""
    header = "model", "average", "test set", *run_header(records, names)
    table = TableBlock("", header, rows, "lrlrl" + "r" * len(names))
    show([table, *averaging(board), "Signatures", signatures(records)] if rows else [NO_RUNS])


def averaging(board: Leaderboard) -> list[str]:
    left_out = [f"{name} is left out for all models: {r}." for name, r in board.left_out.items()]
    return [f"The average weighs these alike: {', '.join(board.averaged) or 'none'}.", *left_out]


def leaderboard_csv(board: Leaderboard) -> None:
    header = [name + " (not averaged)" * (name in board.left_out) for name in board.testsets]
    rows = [
        [s.model, s.average, *(s.runs[n].wer if n in s.runs else None for n in board.testsets)]
        for s in board.standings
    ]
    _print_csv(["model", "average_wer", *header], rows)


def _print_csv(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    safe = [[printable(masked(c)) if isinstance(c, str) else c for c in row] for row in rows]
    write(csv_text([printable(masked(name)) for name in header], safe))
