"""Each test set's runs over time."""

from collections.abc import Sequence
from functools import cache

from harness.comparison.trends import HistoryEntry, Trend, steps
from harness.stats.sample import Ints
from harness.workflow.project.snapshot import Snapshot


def history(
    snapshot: Snapshot, testsets: Sequence[str], measures: Sequence[str]
) -> list[HistoryEntry]:
    """Return every run with its change, by test set and then oldest first."""
    return [
        step
        for name in testsets or snapshot.store.testsets
        for step in _of(snapshot, name, measures)
    ]


def _of(snapshot: Snapshot, name: str, measures: Sequence[str]) -> list[HistoryEntry]:
    version, runs = snapshot.store.testset(name), snapshot.store.runs_on(name)
    trend = Trend(snapshot.store.fields(version), version.utterances)

    @cache
    def sums(model: str) -> Ints:
        return trend.sums(snapshot.tally(runs[model]))

    records = [snapshot.record(run, measures) for run in runs.values()]
    return steps(records, snapshot.store.past_baselines(name), trend, sums)
