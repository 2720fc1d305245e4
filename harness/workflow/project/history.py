"""Each test set's runs over time, and the models ranked."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from harness.comparison.analysis import analyze
from harness.comparison.difference import LEVEL, error_rows, main_rows
from harness.comparison.field_table import FieldTable, field_table
from harness.comparison.filters import HistoryFilter
from harness.comparison.ranking import ranking_unit
from harness.comparison.slices import fields_by_testset
from harness.comparison.standings import Leaderboard, rank_records
from harness.comparison.steps import find_changes, step_level
from harness.comparison.trends import HistoryEntry, track
from harness.comparison.units import choose_unit, natural_groups
from harness.comparison.where import Where
from harness.stats.sample import Ints
from harness.transcripts.records import RunRecord
from harness.workflow.project.snapshot import Snapshot


def history(
    snapshot: Snapshot,
    testsets: Sequence[str],
    measures: Sequence[str],
    only: HistoryFilter | None = None,
) -> list[HistoryEntry]:
    """Return the chosen runs with their changes, by test set and then oldest first."""
    only = only or HistoryFilter()
    series = _series(snapshot, testsets, measures, only.where)
    return [entry for each in series for entry in _entries(each, only)]


def leaderboard(
    snapshot: Snapshot,
    testsets: Sequence[str],
    measures: Sequence[str],
    only: HistoryFilter | None = None,
    by: Sequence[str] = (),
) -> Leaderboard:
    """Rank the models of the chosen runs, overall and within each value of the fields in `by`."""
    only = only or HistoryFilter()
    series = {each.name: each for each in _series(snapshot, testsets, measures, only.where)}
    shown = {name: only.shown(each.records) for name, each in series.items()}
    records = [run for runs in shown.values() for run in runs]
    models = len({run.model for run in records})
    units = {name: ranking_unit(s.fields, s.size, models).in_blocks() for name, s in series.items()}
    board = rank_records(
        records,
        lambda run: units[run.testset].sums(series[run.testset].rows(run)),
        {name: unit.field for name, unit in units.items()},
    )
    sliced = fields_by_testset(by, {name: each.fields for name, each in series.items()})
    tables = {n: found for n in series if (found := series[n].tables(shown[n], sliced[n]))}
    return replace(board, tables=tables)


class _Series:
    """One test set's runs, oldest first, on the utterances that `where` keeps."""

    def __init__(self, snapshot: Snapshot, name: str, measures: Sequence[str], where: Where):
        self.snapshot, self.name, self.where = snapshot, name, where
        version = snapshot.store.testset(name)
        self.stored = snapshot.store.runs_on(name)
        self.fields, self.size = snapshot.store.fields(version), version.utterances
        self.kept: slice | list[int] = slice(None)
        if where:
            self.kept = kept = where.rows(self.fields, self.size, name)
            self.fields = {key: [each[row] for row in kept] for key, each in self.fields.items()}
            self.size = len(kept)
        records = (snapshot.record(run, measures) for run in self.stored.values())
        self.records = [self._narrowed(record) if where else record for record in records]

    def _narrowed(self, record: RunRecord) -> RunRecord:
        if record.score is None:
            return record
        run = self.where.narrow(self.snapshot.run(self.stored[record.model]))
        return replace(record, score=analyze(run, list(record.score.measures)).score)

    def rows(self, record: RunRecord) -> Ints:
        """Return the errors and N of each utterance."""
        if record.score and record.score.rate == "der":
            return main_rows(self.snapshot.run(self.stored[record.model]))[self.kept]
        counts = np.array(self.snapshot.counts(self.stored[record.model]), np.int64)
        return error_rows(counts.reshape(4, -1).T)[self.kept]

    def tables(self, records: Sequence[RunRecord], fields: Sequence[str]) -> list[FieldTable]:
        counts = {run.model: self.rows(run) for run in records if run.score and fields}
        return [field_table(counts, self.fields, field, self.name) for field in fields if counts]


def _series(
    snapshot: Snapshot, testsets: Sequence[str], measures: Sequence[str], where: Where
) -> list[_Series]:
    """Return the test sets in which `where` finds utterances. There must be one."""
    names = dict.fromkeys(testsets or snapshot.store.testsets)
    return list(where.in_each(names, lambda n: _Series(snapshot, n, measures, where)).values())


def _entries(series: _Series, only: HistoryFilter) -> list[HistoryEntry]:
    """Steps are found among all runs of the chosen models, so `last` and `since` move none."""
    store, fields = series.snapshot.store, series.fields
    runs = only.matching(series.records)
    scored = [run for run in runs if run.score]
    level = step_level(len(scored), LEVEL)
    unit = choose_unit(fields, natural_groups(fields), series.size, level).in_blocks()
    needed = [*scored, *(run for run in series.records if run.score and run.was_baseline)]
    sums = {run.model: unit.sums(series.rows(run)) for run in needed}
    changes = find_changes(np.array([sums[run.model] for run in scored]), LEVEL)
    entries = track(runs, series.records, sums, store.past_baselines(series.name), changes)

    shown = {run.model for run in only.shown(series.records)}
    entries = [entry for entry in entries if entry.run.model in shown]
    times = [entry.run.created for entry in entries]
    for event in store.events(series.name) if entries else ():
        if event.created >= (times[0] if only.last else only.start):
            n = max(bisect_right(times, event.created) - 1, 0)
            entries[n] = replace(entries[n], events=[*entries[n].events, event])
    return entries
