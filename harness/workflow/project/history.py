"""Each test set's runs over time, and the models ranked."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from harness.comparison.difference import LEVEL
from harness.comparison.field_table import field_table
from harness.comparison.filters import HistoryFilter
from harness.comparison.ranking import ranking_unit
from harness.comparison.slices import fields_by_testset
from harness.comparison.standings import Leaderboard, rank_records
from harness.comparison.steps import find_changes, step_level
from harness.comparison.trends import HistoryEntry, track, with_earlier_changes
from harness.comparison.units import Groups, choose_unit, natural_groups
from harness.stats.sample import Ints
from harness.transcripts.records import RunRecord
from harness.workflow.project.series import Series, each_series
from harness.workflow.project.snapshot import Snapshot


def history(
    snapshot: Snapshot,
    testsets: Sequence[str],
    measures: Sequence[str],
    only: HistoryFilter,
    unit: str | None = None,
) -> list[HistoryEntry]:
    """Return the chosen runs with their changes, by test set and then oldest first."""
    return [
        replace(entry, run=series.measured(entry.run, measures))
        for series in each_series(snapshot, testsets, only.where)
        for entry in _entries(series, only, unit)
    ]


def leaderboard(
    snapshot: Snapshot,
    testsets: Sequence[str],
    measures: Sequence[str],
    only: HistoryFilter,
    unit: str | None = None,
    by: Sequence[str] = (),
) -> Leaderboard:
    """Rank the models of the chosen runs, overall and within each value of the fields in `by`."""
    series = {each.name: each for each in each_series(snapshot, testsets, only.where)}
    sliced = fields_by_testset(by, {name: each.fields for name, each in series.items()})
    shown = {
        name: [each.measured(run, measures) for run in only.shown(each.records)]
        for name, each in series.items()
    }
    records = [run for runs in shown.values() for run in runs]
    models = len({run.model for run in records if run.score})
    units = {n: ranking_unit(s.fields, s.size, models, unit).in_blocks() for n, s in series.items()}
    board = rank_records(
        records,
        lambda run: units[run.testset].sums(series[run.testset].rows(run)),
        {name: groups.field for name, groups in units.items()},
    )
    for name, each in series.items():
        if sliced[name] and (counts := {r.model: each.rows(r) for r in shown[name] if r.score}):
            board.tables[name] = [
                field_table(counts, each.fields, field, name, unit) for field in sliced[name]
            ]
    return board


def _entries(series: Series, only: HistoryFilter, unit: str | None) -> list[HistoryEntry]:
    """Steps are found among all runs of the chosen models, so `last` and `since` move none."""
    store, fields = series.snapshot.store, series.fields
    runs = only.matching(series.records)
    scored = [run for run in runs if run.score]
    level = step_level(len(scored), LEVEL)
    groups = choose_unit(fields, natural_groups(fields), series.size, level, unit).in_blocks()
    needed = [*scored, *(run for run in series.records if run.score and run.was_baseline)]
    sums = {run.model: groups.sums(series.rows(run)) for run in needed}
    changes = find_changes(np.array([sums[run.model] for run in scored]), LEVEL)
    entries = track(runs, series.records, sums, store.past_baselines(series.name), changes)
    if len(scored) < len(runs):
        entries = with_earlier_changes(entries, _on_shared_rows(series, runs, groups))

    shown = {run.model for run in only.shown(series.records)}
    entries = [entry for entry in entries if entry.run.model in shown]
    times = [entry.run.created for entry in entries]
    for event in store.events(series.name) if entries else ():
        if event.created >= (times[0] if only.last else only.start):
            n = max(bisect_right(times, event.created) - 1, 0)
            entries[n] = replace(entries[n], events=[*entries[n].events, event])
    return entries


def _on_shared_rows(series: Series, runs: Sequence[RunRecord], groups: Groups) -> dict[str, Ints]:
    """Return errors and N by unit, on the utterances that the runs all have.

    A run that would leave none is passed over, the older one first.
    """
    shared, chosen = np.ones(series.size, bool), []
    for run in reversed(runs):
        if (both := shared & (series.partial_rows(run)[:, 1] > 0)).any():
            shared = both
            chosen.append(run)
    return {r.model: groups.sums(series.partial_rows(r) * shared[:, None]) for r in chosen[::-1]}
