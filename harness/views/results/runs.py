"""One test set's runs as a page lists them, and which of them are versions of one model."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from harness.comparison.trends import HistoryEntry, main_rate
from harness.transcripts.records import RunRecord
from harness.transcripts.wording import key_values, points
from harness.views.blocks import Block, TableBlock, TableRow
from harness.views.results.records import measure_cell, measure_names, rate_cells, rate_title

Histories = Mapping[str, Sequence[HistoryEntry]]
"""Each test set's runs, oldest first."""

RECENT_ROWS = 5
RECENT_EVENTS = 3
_HASH = re.compile(r"\b(?=[a-f]*\d)[\da-f]{7,}\b")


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
        cells = distance(baseline, run), *(measure_cell(run, name) for name in names)
        about = f"{run.created:%Y-%m-%d}", counts, "; ".join(dict.fromkeys(filter(None, remarks)))
        rows.append(TableRow((run.model, rate, *cells, *about)))
    header = "model", rate_title(runs), "against baseline", *names, "added", "counts", "remarks"
    title = f"The latest {most:,} of {len(runs):,} runs" * (len(runs) > most)
    yield TableBlock(title, header, rows, "lrr" + "r" * len(names), len(kept))
    events = [event for entry in entries for event in entry.events]
    rows = [TableRow((f"{event.created:%Y-%m-%d}", event.text)) for event in events[::-1]]
    yield TableBlock("", ("date", "event"), rows, first=RECENT_EVENTS)


def distance(baseline: RunRecord | None, run: RunRecord) -> str:
    """Return a run's rate minus the baseline's, in points."""
    old, new = main_rate(baseline) if baseline else None, main_rate(run)
    return "" if old is None or new is None or run is baseline else points(new - old)
