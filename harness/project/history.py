"""Each test set's runs over time."""

from collections.abc import Sequence
from functools import cache

from harness.comparison.trends import Step, Trend, steps
from harness.project.view import View
from harness.stats.sample import Ints


def history(view: View, testsets: Sequence[str], measures: Sequence[str]) -> list[Step]:
    """By test set, then oldest first."""
    return [step for name in testsets or view.store.testsets for step in _of(view, name, measures)]


def _of(view: View, name: str, measures: Sequence[str]) -> list[Step]:
    version, runs = view.store.testset(name), view.store.runs_on(name)
    trend = Trend(view.store.fields(version), version.utterances)

    @cache
    def sums(model: str) -> Ints:
        return trend.sums(view.tally(runs[model]))

    records = [view.record(run, measures) for run in runs.values()]
    return steps(records, view.store.past_baselines(name), trend, sums)
