"""Runs over time: what changed from one to the next, drift, and the leaderboard."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from harness.comparison.difference import exact_rate
from harness.stats.permutation import p_higher
from harness.stats.sample import Ints
from harness.transcripts.records import RunRecord
from harness.transcripts.wording import percent, points, probability

LEVEL = 0.05
TESTED_RUNS = 15
"""Only the latest runs of a test set are tested, so a long history stays quick."""


@dataclass(frozen=True)
class Drift:
    """Significantly worse than the best model that was the baseline before."""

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
    """One run in the history of its test set."""

    run: RunRecord
    delta: float | None
    """WER minus that of the comparable run before."""
    change: str | None
    """Whether `delta` is significantly "worse" or "better", or "same"; `None` if not tested."""
    drift: Drift | None

    @property
    def movement(self) -> str:
        """The change in points, and a word if it is significant."""
        size = "" if self.delta is None else points(self.delta)
        return f"{size} {self.change}".strip() if self.change in ("worse", "better") else size

    def to_dict(self) -> dict[str, Any]:
        drift = vars(self.drift) if self.drift else None
        return self.run.to_dict() | {"delta": self.delta, "change": self.change, "drift": drift}


@dataclass(frozen=True)
class Standing:
    model: str
    average: float | None
    """The plain mean of the test sets' WERs; `None` if the model lacks one of them."""
    runs: dict[str, RunRecord]


@dataclass(frozen=True)
class Leaderboard:
    averaged: list[str]
    left_out: dict[str, str]
    """Test sets that are shown but not averaged, with the reason."""
    standings: list[Standing]

    @property
    def testsets(self) -> list[str]:
        return [*self.averaged, *self.left_out]

    def to_dict(self) -> dict[str, Any]:
        models = [
            {
                "model": standing.model,
                "average_wer": standing.average,
                "testsets": {name: run.to_dict() for name, run in standing.runs.items()},
            }
            for standing in self.standings
        ]
        return {"averaged": self.averaged, "left_out": self.left_out, "models": models}


def drift_from(model: str, best: Ints, run: Ints, level: float = LEVEL) -> Drift | None:
    """Return how `run` is worse than `best`, if it is so significantly."""
    old, new = exact_rate(best), exact_rate(run)
    if old is None or new is None or new <= old:
        return None
    p_value = p_higher(best, run, level)
    return Drift(model, float(old), float(new - old), p_value) if p_value <= level else None


def _change(before: Ints, after: Ints) -> str:
    if p_higher(before, after, LEVEL) <= LEVEL:
        return "worse"
    return "better" if p_higher(after, before, LEVEL) <= LEVEL else "same"


def best_of(runs: Sequence[RunRecord], models: Collection[str]) -> RunRecord | None:
    scored = [run for run in runs if run.model in models and run.wer is not None]
    return min(scored, key=lambda run: run.wer or 0, default=None)


def steps(
    runs: Sequence[RunRecord], baselines: Sequence[str], sums: Callable[[str], Ints]
) -> list[HistoryEntry]:
    """Return an entry for each run. `baselines` are the models that were one, oldest first."""
    found: list[HistoryEntry] = []
    previous: RunRecord | None = None
    for position, run in enumerate(runs):
        delta = change = drift = None
        recent = position >= len(runs) - TESTED_RUNS
        if run.score and previous:
            if run.wer is not None and previous.wer is not None:
                delta = run.wer - previous.wer
            if recent:
                change = _change(sums(previous.model), sums(run.model))
        if run.score and (recent or run.is_baseline):
            if run.model in baselines:
                last = max(n for n, model in enumerate(baselines) if model == run.model)
                best = best_of(runs, set(baselines[:last]))
            else:
                best = best_of(runs[:position], set(baselines))
            # To be worse than the model in production is a regression, not drift.
            if best and not best.is_baseline:
                drift = drift_from(best.model, sums(best.model), sums(run.model))
        found.append(HistoryEntry(run, delta, change, drift))
        previous = run if run.score else previous
    return found


def leaderboard(runs: Sequence[RunRecord]) -> Leaderboard:
    """Rank the models. Every test set weighs the same, as on the Open ASR Leaderboard."""
    by_model: dict[str, dict[str, RunRecord]] = {}
    left_out = {}
    for run in runs:
        by_model.setdefault(run.model, {})[run.testset] = run
        if run.trained_on:
            left_out[run.testset] = f"{run.model} was trained on it"
        elif run.score and run.wer is None:
            left_out[run.testset] = "it has no reference words"
    averaged = sorted({run.testset for run in runs} - left_out.keys())
    standings = []
    for model, own in by_model.items():
        rates = [wer for name in averaged if name in own and (wer := own[name].wer) is not None]
        complete = rates and len(rates) == len(averaged)
        standings.append(Standing(model, fmean(rates) if complete else None, own))
    standings.sort(key=lambda each: (each.average is None, each.average or 0, each.model))
    return Leaderboard(averaged, left_out, standings)
