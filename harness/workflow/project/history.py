"""Each test set's runs over time."""

from collections.abc import Sequence
from functools import cache

from harness.comparison.difference import error_rows, tally_rows
from harness.comparison.trends import LEVEL, HistoryEntry, steps
from harness.comparison.units import choose_unit, natural_groups
from harness.workflow.project.snapshot import Snapshot


def history(
    snapshot: Snapshot, testsets: Sequence[str], measures: Sequence[str]
) -> list[HistoryEntry]:
    """Return every run with its change, by test set and then oldest first."""
    names = testsets or snapshot.store.testsets
    return [entry for name in names for entry in _entries(snapshot, name, measures)]


def _entries(snapshot: Snapshot, name: str, measures: Sequence[str]) -> list[HistoryEntry]:
    version, runs = snapshot.store.testset(name), snapshot.store.runs_on(name)
    fields = snapshot.store.fields(version)
    unit = choose_unit(fields, natural_groups(fields), version.utterances, LEVEL)
    sums = cache(lambda model: unit.sums(error_rows(tally_rows(snapshot.tally(runs[model])))))
    records = [snapshot.record(run, measures) for run in runs.values()]
    return steps(records, snapshot.store.past_baselines(name), sums)
