"""The history and the leaderboard, as tables and as CSV."""

from collections.abc import Sequence
from itertools import groupby

from harness.comparison.trends import HistoryEntry, Leaderboard
from harness.formats import csv_text
from harness.transcripts.wording import percent, printable
from harness.views.terminal.records import (
    measure_cells,
    measure_names,
    rate_cells,
    rate_title,
    show_signatures,
)
from harness.views.terminal.screen import say, table, write

_NO_RUNS = "There are no runs. Add one with `asr-harness run add`."
_CSV_COLUMNS = (
    "testset model created wer substitutions deletions insertions reference_words missing extra "
    "delta change is_baseline trained_on comparable signature notes"
)


def history_table(steps: Sequence[HistoryEntry]) -> None:
    if not steps:
        say(_NO_RUNS)
    for number, (name, group) in enumerate(groupby(steps, lambda step: step.run.testset)):
        own = list(group)
        runs = [step.run for step in own]
        names = measure_names(runs)
        signature = next((f" ({run.score.signature})" for run in runs if run.score), "")
        say(*[""] * bool(number), name + signature)
        table(
            ["model", "added", rate_title(runs), "", "change", *names, ""],
            (
                [
                    *(step.run.model, f"{step.run.created:%Y-%m-%d}", *rate_cells(step.run)),
                    step.movement,
                    *measure_cells(step.run, names),
                    "; ".join(step.run.marks + ["drift"] * bool(step.drift)),
                ]
                for step in own
            ),
            "llrll" + "r" * len(names),
            indent=2,
        )
        for step in own:
            if step.drift and (step.run.is_baseline or step is own[-1]):
                say(f"  Drift: {step.run.model} is {step.drift}.")


def history_csv(steps: Sequence[HistoryEntry]) -> None:
    columns, names = _CSV_COLUMNS.split(), measure_names(step.run for step in steps)
    rows = []
    for step in steps:
        data = step.to_dict()
        meta = "; ".join(f"{key}={value}" for key, value in step.run.meta.items())
        values = data.get("measures", {})
        drift = step.drift and step.drift.model
        rows.append([*map(data.get, columns), meta, drift, *map(values.get, names)])
    _print_csv([*columns, "meta", "drift_from", *names], rows)


def leaderboard_table(board: Leaderboard) -> None:
    if not board.standings:
        say(_NO_RUNS)
        return
    records = [run for standing in board.standings for run in standing.runs.values()]
    names = measure_names(records)
    rows = []
    for standing in board.standings:
        label = [
            standing.model,
            "incomplete" if standing.average is None else percent(standing.average),
        ]
        for name in board.testsets:
            if run := standing.runs.get(name):
                cells = [*rate_cells(run), *measure_cells(run, names), "; ".join(run.marks)]
                rows.append([*label, name, *cells])
                label = ["", ""]
    header = ["model", "average", "test set", rate_title(records), "", *names, ""]
    table(header, rows, "lrlrl" + "r" * len(names))
    say("", f"The average weighs these alike: {', '.join(board.averaged) or 'none'}.")
    for name, reason in board.left_out.items():
        say(f"{name} is left out for all models: {reason}.")
    show_signatures(records)


def leaderboard_csv(board: Leaderboard) -> None:
    header = [
        name + ("" if name in board.averaged else " (not averaged)") for name in board.testsets
    ]
    rows = [
        [s.model, s.average, *(s.runs[n].wer if n in s.runs else None for n in board.testsets)]
        for s in board.standings
    ]
    _print_csv(["model", "average_wer", *header], rows)


def _print_csv(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    safe = [[printable(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    write(csv_text(header, safe))


show_history, show_leaderboard = history_table, leaderboard_table
