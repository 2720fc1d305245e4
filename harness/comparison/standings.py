"""Models ranked by their mean rate over test sets, as on the Open ASR Leaderboard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from harness.comparison.field_table import FieldTable
from harness.comparison.ranking import Placing, Ranking, rank
from harness.comparison.trends import main_rate
from harness.stats.sample import Ints
from harness.transcripts.records import RunRecord


@dataclass(frozen=True)
class Standing:
    place: Placing
    runs: dict[str, RunRecord]

    @property
    def model(self) -> str:
        return self.place.model

    @property
    def average(self) -> float | None:
        """The plain mean of the test sets' rates; `None` if the model lacks one of them."""
        return self.place.rate


@dataclass(frozen=True)
class Leaderboard:
    averaged: list[str]
    left_out: dict[str, str]
    """Test sets that are shown but not averaged, with the reason."""
    standings: list[Standing]
    ranking: Ranking
    tables: dict[str, list[FieldTable]] = field(default_factory=dict)
    """For each test set, the models against the values of the fields that were asked for."""

    @property
    def testsets(self) -> list[str]:
        return [*self.averaged, *self.left_out]

    @property
    def summary(self) -> str:
        return self.ranking.summary

    @property
    def rate_name(self) -> str:
        """What the average is a mean of, so that rates by character never pass for WER."""
        runs = (run for each in self.standings for run in each.runs.values())
        names = {r.score.title for r in runs if r.score and r.testset in self.averaged}
        return " and ".join(sorted(names)) or "WER"

    def to_dict(self) -> dict[str, Any]:
        models = [
            {
                "model": standing.model,
                "average_wer": standing.average,
                **standing.place.to_dict(),
                "testsets": {name: run.to_dict() for name, run in standing.runs.items()},
            }
            for standing in self.standings
        ]
        return {
            "averaged": self.averaged,
            "average_of": self.rate_name,
            "left_out": self.left_out,
            "winner": self.ranking.winner,
            "summary": self.summary,
            "models": models,
            "by": {name: [t.to_dict() for t in tables] for name, tables in self.tables.items()},
        }


def rank_records(
    runs: Sequence[RunRecord], sums: Callable[[RunRecord], Ints], units: dict[str, str]
) -> Leaderboard:
    """Rank the models. `sums` gives a run's errors and N by unit, `units` each test set's unit."""
    by_model: dict[str, dict[str, RunRecord]] = {}
    left_out = {}
    for run in runs:
        by_model.setdefault(run.model, {})[run.testset] = run
        if run.trained_on:
            left_out[run.testset] = f"{run.model} was trained on it"
        elif run.score and main_rate(run) is None:
            left_out[run.testset] = "it has no reference words"
    averaged = sorted({run.testset for run in runs} - left_out.keys())
    counts = {
        model: [sums(own[name]) for name in averaged]
        if all(name in own and own[name].score for name in averaged)
        else []
        for model, own in by_model.items()
    }
    ranking = rank(counts, " and ".join(sorted({units[name] for name in averaged})))
    standings = [Standing(place, by_model[place.model]) for place in ranking.places]
    return Leaderboard(averaged, left_out, standings, ranking)
