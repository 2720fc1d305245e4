"""The state of a project: its newest model against the baseline, lasting steps, and its runs."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from harness.comparison.trends import HistoryEntry, main_rate
from harness.transcripts.errors import plural
from harness.transcripts.records import RunRecord
from harness.transcripts.wording import key_values, listed, points
from harness.views.blocks import Block, TableBlock, TableRow
from harness.views.results.records import measure_cell, measure_names, rate_cells, rate_title

Histories = Mapping[str, Sequence[HistoryEntry]]
"""Each test set's runs, oldest first."""

RECENT_ROWS = 5
RECENT_EVENTS = 20
_HASH = re.compile(r"\b(?=[a-f]*\d)[\da-f]{7,}\b")
_CHANGES = {
    "worse": "significantly worse",
    "better": "significantly better",
    "same": "no clear change",
}
_TONES = {"worse": "regressed", "better": "pass"}


def versions(entries: Sequence[HistoryEntry]) -> list[HistoryEntry]:
    """Return the runs that are versions of one model, so that their order means something.

    Those are the runs whose names are alike up to the first digit, if they are most, or else all
    runs of a history that spans many days. Vendors have no such order.
    """
    stems = [re.split(r"\d", _HASH.sub("0", entry.run.model))[0] for entry in entries]
    stem, count = Counter(stems).most_common(1)[0] if stems else ("", 0)
    if count > max(1, len(entries) / 2):
        return [entry for entry, own in zip(entries, stems, strict=True) if own == stem]
    return list(entries) if len({entry.run.created.date() for entry in entries}) > 12 else []


def state(histories: Histories, measures: Sequence[str]) -> tuple[str, list[Block]]:
    """Return a sentence and a table on the newest model, or "" if no baseline is set."""
    entries = [entry for own in histories.values() for entry in own]
    baselines = {entry.run.testset: entry.run for entry in entries if entry.run.is_baseline}
    if not baselines:
        return "", []
    model = max(reversed(entries), key=lambda entry: entry.run.created).run.model
    newest = {entry.run.testset: entry for entry in entries if entry.run.model == model}
    rows = [_state_row(name, baselines.get(name), newest.get(name), measures) for name in histories]
    header = "test set", "baseline", "newest", "points", *measures, "result"
    note = (
        "Significant means unlikely to be chance. Whether a model may ship is for the gate to say."
    )
    table = TableBlock("", header, rows, "lrrr" + "r" * len(measures), note=note)
    others = list(dict.fromkeys(run.model for run in baselines.values() if run.model != model))
    if not others:
        return f"The newest model, {model}, is the baseline.", [table]
    tested = [entry for entry in newest.values() if entry.baseline_change]
    moves = [
        f"{_CHANGES[change]} on {listed(names)}"
        for change in ("worse", "better")
        if (names := [entry.run.testset for entry in tested if entry.baseline_change == change])
    ]
    if same := sum(entry.baseline_change == "same" for entry in tested):
        moves.append(f"not clearly different on {plural(same, 'test set')}")
    found = "; ".join(moves) or "not comparable on any test set"
    return f"Against the baseline, {listed(others)}, the newest model, {model}, is {found}.", [
        table
    ]


def step_table(histories: Histories) -> Block:
    series = [entry for own in histories.values() for entry in versions(own)]
    steps = sorted((e for e in series if e.step), key=lambda e: e.run.created, reverse=True)
    rows = [
        TableRow(
            (
                e.run.testset,
                f"{points(e.step_size)} {e.step}",
                f"{e.run.created:%Y-%m-%d}",
                e.run.model,
            ),
            ("testset", e.run.testset),
            tone=_TONES[e.step or ""],
        )
        for e in steps
    ]
    if not rows:
        return "No lasting step: no version changed the error rate for good." if series else ""
    note = "A step is a change that later versions kept, unlike a spike of one night."
    return TableBlock(
        "Lasting steps", ("test set", "points", "since", "first in"), rows, "lr", 8, note
    )


def run_blocks(
    entries: Sequence[HistoryEntry], most: int, roles: Mapping[str, str] | None = None
) -> Iterator[Block]:
    """Yield one test set's runs, newest first, and its events.

    On the page of a decision, `roles` names its models, the baseline first. Runs are then measured
    against that one, and no step or spike is named, since those compare with other runs.
    """
    runs = [entry.run for entry in entries]
    wanted = [next(iter(roles))] if roles else [run.model for run in runs if run.is_baseline]
    baseline = next((run for run in runs if run.model in wanted), None)
    ordered = {entry.run.model for entry in versions(entries)}
    kept = {*(roles or wanted), *(run.model for run in runs[-RECENT_ROWS:])}
    values = [run.score.measures for run in runs if run.score]
    names = [n for n in measure_names(runs) if any(each.get(n) is not None for each in values)]
    rows = []
    newest_first = entries[::-1]
    for entry in sorted(newest_first, key=lambda entry: entry.run.model not in kept)[:most]:
        run, (rate, counts) = entry.run, rate_cells(entry.run)
        remarks = [(roles or {}).get(run.model), *run.marks]
        if run.model in ordered and not roles and (entry.step or entry.spike):
            remarks.append(f"{'step' if entry.step else 'spike'}: {entry.step or entry.spike}")
        remarks += [
            f"drift from {entry.drift.model}" if entry.drift else "",
            run.notes,
            key_values(run.meta),
        ]
        cells = _against(baseline, run), *(measure_cell(run, name) for name in names)
        about = f"{run.created:%Y-%m-%d}", counts, "; ".join(dict.fromkeys(filter(None, remarks)))
        rows.append(TableRow((run.model, rate, *cells, *about)))
    header = "model", rate_title(runs), "against baseline", *names, "added", "counts", "remarks"
    title = f"The latest {most:,} of {len(runs):,} runs" * (len(runs) > most)
    yield TableBlock(title, header, rows, "lrr" + "r" * len(names), len(kept))
    events = [event for entry in entries for event in entry.events]
    yield [f"{event.created:%Y-%m-%d}: {event.text}" for event in events[::-1][:RECENT_EVENTS]]


def _against(baseline: RunRecord | None, run: RunRecord) -> str:
    old, new = main_rate(baseline) if baseline else None, main_rate(run)
    return "" if old is None or new is None or run is baseline else points(new - old)


def _state_row(
    name: str, baseline: RunRecord | None, newest: HistoryEntry | None, measures: Sequence[str]
) -> TableRow:
    runs = baseline, newest.run if newest else None
    rates = [
        rate_cells(run)[0] if run else none
        for run, none in zip(runs, ("none", "no run"), strict=True)
    ]
    others = [" to ".join(measure_cell(run, each) for run in runs if run) for each in measures]
    change = (newest and newest.baseline_change) or ""
    size = _against(baseline, newest.run) if newest else ""
    cells = name, *rates, size, *others, _CHANGES.get(change, "")
    return TableRow(cells, ("testset", name), tone=_TONES.get(change, ""))
