"""Ranking models on the same test sets, with intervals and ties."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from harness.comparison.difference import LEVEL, Interval, exact_rate
from harness.comparison.units import Fields, Groups, choose_unit, natural_groups
from harness.stats.bootstrap import mean_of, resample
from harness.stats.permutation import is_higher, units_needed
from harness.stats.sample import Ints
from harness.transcripts.errors import plural
from harness.transcripts.wording import percent

_COMMON_SIZE = 2**40
"""Each test set's counts are scaled to this N, so that pooling them gives the mean of the rates."""


@dataclass(frozen=True)
class Placing:
    """One model in a ranking. What cannot be told is `None`."""

    model: str
    rate: float | None = None
    rank: int | None = None
    """Equal rates share one."""
    interval: Interval | None = None
    tied_with_best: bool | None = None
    """Whether it is not significantly worse than the lowest rate. True for the best itself."""

    def to_dict(self) -> dict[str, Any]:
        return {"rank": self.rank, "interval": self.interval, "tied_with_best": self.tied_with_best}


@dataclass(frozen=True)
class Ranking:
    places: list[Placing]
    """Best first; those that cannot be ranked come last."""
    unit: str

    def place(self, model: str) -> Placing:
        return next(place for place in self.places if place.model == model)

    @property
    def winner(self) -> str | None:
        """The model that is significantly better than every other one, if there is one."""
        beaten = [place.tied_with_best is False for place in self.places[1:]]
        return self.places[0].model if beaten and all(beaten) else None

    @property
    def summary(self) -> str:
        """One sentence on who leads, and whether that is more than noise."""
        ranked = [place for place in self.places if place.rank]
        if len(ranked) < max(len(self.places), 2):
            return (
                f"{len(ranked):,} of {len(self.places):,} can be ranked, so no winner is named: "
                "it takes two or more models, each scored on all the same utterances."
            )
        test = f"paired test by {self.unit}, corrected for {plural(len(ranked), 'model')}"
        if self.winner:
            rate = percent(ranked[0].rate)
            return f"{self.winner} is best at {rate}, significantly ahead of every other ({test})."
        *tied, last = [place.model for place in ranked if place.tied_with_best]
        if len(tied) > 4:
            tied, last = tied[:4], f"{len(tied) - 3:,} more"
        return (
            f"No single winner: the data cannot tell {', '.join(tied)} and {last} apart ({test})."
        )


def ranking_unit(fields: Fields, rows: int, models: int, unit: str | None = None) -> Groups:
    """Return the gate's unit, at the level that a ranking of so many models tests at."""
    return choose_unit(fields, natural_groups(fields), rows, ranking_level(models), unit)


def rank(models: Mapping[str, Sequence[Ints]], unit: str) -> Ranking:
    """Rank models by their mean rate, from errors and N for each unit of each test set.

    A model without counts is not ranked.
    """
    means = {model: mean for model, sets in models.items() if (mean := _mean(sets)) is not None}
    order = sorted(means, key=lambda model: (means[model], model))
    ordered = [means[model] for model in order]
    pooled = {model: _pooled(models[model]) for model in order}
    intervals = _intervals([models[model] for model in order])
    places = [
        Placing(
            model,
            float(means[model]),
            1 + bisect_left(ordered, means[model]),
            interval,
            not is_higher(pooled[order[0]], pooled[model], ranking_level(len(order)))
            if len(order) > 1
            else None,
        )
        for model, interval in zip(order, intervals, strict=True)
    ]
    return Ranking([*places, *(Placing(model) for model in sorted(models.keys() - means))], unit)


def ranking_level(models: int) -> float:
    """Return the level at which each model is tested against the first."""
    # Any model can come first by chance. With two, half the level would leave no room below 5%.
    return LEVEL / max(models, 3)


def _mean(testsets: Sequence[Ints]) -> Fraction | None:
    found = [rate for sums in testsets if (rate := exact_rate(sums)) is not None]
    return sum(found, Fraction()) / len(found) if found and len(found) == len(testsets) else None


def _pooled(testsets: Sequence[Ints]) -> Ints:
    if len(testsets) == 1:
        return testsets[0]
    scaled = [np.rint(sums * (_COMMON_SIZE / sums[:, 1].sum())) for sums in testsets]
    return np.vstack(scaled).astype(np.int64)


def _intervals(models: Sequence[Sequence[Ints]]) -> list[Interval | None]:
    """Return the interval of each model's mean rate. Each test set is redrawn on its own."""
    testsets = list(zip(*models, strict=True))
    if any(np.count_nonzero(sums[0][:, 1]) < units_needed(LEVEL) for sums in testsets):
        return [None] * len(models)
    spreads = [resample(*sums, stream=n) for n, sums in enumerate(testsets)]
    bounds = [mean_of(own).interval(LEVEL) for own in zip(*spreads, strict=True)]
    return [(max(0.0, low), high) for low, high in bounds]
