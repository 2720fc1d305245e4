"""One test set's runs over time: steps, spikes, drift and the distance from the baseline."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from harness.comparison.difference import LEVEL, exact_rate
from harness.comparison.steps import Changes, find_changes
from harness.stats.permutation import is_higher, p_higher
from harness.stats.sample import Ints
from harness.transcripts.records import Event, RunRecord
from harness.transcripts.wording import percent, points, probability

RECENT_RUNS = 15
"""Only the latest runs are tested against baselines, so that a long history stays quick."""


@dataclass(frozen=True)
class Drift:
    """How a run is significantly worse than the best model that was the baseline before."""

    model: str
    wer: float
    delta: float
    p_value: float

    def __str__(self) -> str:
        return (
            f"{100 * self.delta:.2f} points worse than {self.model}, the best earlier baseline "
            f"({percent(self.wer)}, {probability(self.p_value)})"
        )


@dataclass(frozen=True)
class HistoryEntry:
    """One run in the history of its test set. A direction is "worse" or "better"."""

    run: RunRecord
    delta: float | None = None
    """The rate minus that of the comparable run before."""
    change: str | None = None
    """The direction of a step, a spike or a significant move of the latest run; else "same"."""
    step: str | None = None
    """The direction of a lasting change that begins here."""
    step_size: float | None = None
    """The mean rate from here to the next step, minus that since the step before."""
    spike: str | None = None
    """The direction of a change that the next run took back."""
    baseline_delta: float | None = None
    baseline_change: str | None = None
    """A direction or "same", against the current baseline; `None` if not tested."""
    drift: Drift | None = None
    events: Sequence[Event] = ()
    """What happened from this run until the next one."""

    @property
    def movement(self) -> str:
        """The change in points, and words if it is more than noise."""
        size = "" if self.delta is None else points(self.delta)
        if self.change not in ("worse", "better"):
            return size
        kind = "step" if self.step else "spike" if self.spike else "so far"
        return f"{size} {self.change} ({kind})".strip()

    def to_dict(self) -> dict[str, Any]:
        own = {name: value for name, value in vars(self).items() if name != "run"}
        own["drift"] = vars(self.drift) if self.drift else None
        return self.run.to_dict() | own | {"events": [event.to_dict() for event in self.events]}


def main_rate(run: RunRecord) -> float | None:
    """Return the rate that a run is judged by."""
    return run.score.measures.get("der") if run.score and run.score.rate == "der" else run.wer


def best_of(runs: Sequence[RunRecord], models: Collection[str]) -> RunRecord | None:
    """Return the run with the lowest rate among those of `models`."""
    scored = [run for run in runs if run.model in models and main_rate(run) is not None]
    return min(scored, key=lambda run: main_rate(run) or 0, default=None)


def drift_from(model: str, best: Ints, run: Ints, level: float = LEVEL) -> Drift | None:
    """Return how `run` is worse than `best`, if it is so significantly."""
    old, new = exact_rate(best), exact_rate(run)
    if old is None or new is None or new <= old:
        return None
    p_value = p_higher(best, run, level)
    return Drift(model, float(old), float(new - old), p_value) if p_value <= level else None


def track(
    runs: Sequence[RunRecord],
    every: Sequence[RunRecord],
    sums: Mapping[str, Ints],
    baselines: Sequence[str],
    changes: Changes,
) -> list[HistoryEntry]:
    """Return an entry for each of `runs`, which were chosen from `every` run of a test set.

    `sums` has each model's errors and N by unit, and `changes` positions among the comparable
    `runs`. `baselines` are the models that were one, oldest first.
    """
    scored = [run for run in runs if run.score]
    baseline = next((run for run in every if run.is_baseline and run.score), None)
    entries = {}
    for position, run in enumerate(scored):
        own, recent = sums[run.model], position >= len(scored) - RECENT_RUNS
        step, spike = (_direction(each.get(position)) for each in (changes.steps, changes.spikes))
        previous = scored[position - 1] if position else None
        change = (step or spike or "same") if previous else None
        if previous and run is scored[-1] and position - 1 not in changes.spikes:
            change = _tested(sums[previous.model], own)
        against = None if run is baseline else baseline
        best = _best_before(run, every, baselines) if recent or run is baseline else None
        entries[run.model] = HistoryEntry(
            run,
            _delta(previous, run),
            change,
            step,
            changes.steps.get(position),
            spike,
            _delta(against, run),
            _tested(sums[against.model], own) if against and recent else None,
            drift_from(best.model, sums[best.model], own) if best else None,
        )
    return [entries.get(run.model) or HistoryEntry(run) for run in runs]


def with_earlier_changes(
    entries: Sequence[HistoryEntry], sums: Mapping[str, Ints]
) -> list[HistoryEntry]:
    """Mark the steps and spikes at and after the runs that lack some of today's utterances.

    `sums` has each model's errors and N by unit on the utterances that all share, oldest first.
    """
    changes = find_changes(np.array(list(sums.values())), LEVEL)
    by_model = {entry.run.model: entry for entry in entries}
    for position, (before, model) in enumerate(pairwise(sums), 1):
        size, entry = changes.steps.get(position), by_model[model]
        step, spike = _direction(size), _direction(changes.spikes.get(position))
        if (step or spike) and not (entry.run.score and by_model[before].run.score):
            by_model[model] = replace(
                entry, change=step or spike, step=step, step_size=size, spike=spike
            )
    return list(by_model.values())


def _best_before(
    run: RunRecord, runs: Sequence[RunRecord], baselines: Sequence[str]
) -> RunRecord | None:
    """Return the best run that was the baseline before `run`, unless it still is."""
    if run.model in baselines:
        last = max(n for n, each in enumerate(baselines) if each == run.model)
        best = best_of(runs, set(baselines[:last]))
    else:
        best = best_of(runs[: runs.index(run)], set(baselines))
    # To be worse than the model in production is a regression, not drift.
    return best if best and not best.is_baseline else None


def _delta(before: RunRecord | None, after: RunRecord) -> float | None:
    old, new = main_rate(before) if before else None, main_rate(after)
    return None if old is None or new is None else new - old


def _direction(size: float | None) -> str | None:
    return None if size is None else "worse" if size > 0 else "better"


def _tested(before: Ints, after: Ints) -> str:
    if is_higher(before, after, LEVEL):
        return "worse"
    return "better" if is_higher(after, before, LEVEL) else "same"
