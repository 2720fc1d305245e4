"""The state of a project: its newest model against the baseline, and the lasting steps."""

from collections.abc import Sequence

from harness.comparison.standings import Leaderboard
from harness.transcripts.errors import plural
from harness.transcripts.records import RunRecord
from harness.transcripts.wording import listed, points
from harness.views.blocks import Block, TableBlock, TableRow
from harness.views.results.plain import without_statistics
from harness.views.results.records import measure_cell, rate_cells, rate_title
from harness.views.results.runs import Histories, distance, versions

_CHANGES = {
    "worse": "significantly worse",
    "better": "significantly better",
    "same": "no clear change",
}
_NOTE = "Significant means unlikely to be chance. Whether a model may ship is for the gate to say."
_TONES = {"worse": "regressed", "better": "pass"}


class State:
    """Versions of one model are tracked, so their newest leads. Vendors are ranked."""

    def __init__(self, histories: Histories, board: Leaderboard) -> None:
        self._histories, self._board = histories, board
        entries = [entry for own in histories.values() for entry in own]
        tracked = [entry for own in histories.values() for entry in versions(own)]
        self._is_tracked = bool(tracked)
        latest = sorted(entries, key=lambda entry: entry.run.created)
        self._model = latest[-1].run.model if latest else ""
        self._newest = {each.run.testset: each for each in entries if each.run.model == self._model}
        self._baselines = {each.run.testset: each.run for each in entries if each.run.is_baseline}

    def answer(self) -> list[str]:
        """Return the sentence that opens the page, and those that follow it."""
        if not self._histories:
            return ["There are no runs yet."]
        if not self._is_tracked:
            return [
                without_statistics(self._board.summary),
                *(self._on_newest() if self._baselines else ()),
            ]
        return self._on_newest()

    def table(self, measures: Sequence[str]) -> Block:
        """Return the newest model beside the baseline, on each test set."""
        if not (self._is_tracked or self._baselines):
            return ""
        rows = [self._row(name, measures) for name in self._histories]
        header = "test set", "rate", "baseline", "newest", "points", *measures, "result"
        return TableBlock("", header, rows, "llrrr" + "r" * len(measures), note=_NOTE)

    def places(self) -> str:
        """Return the ranks of the newest model and the baseline, which a long table may fold."""
        ranking = self._board.ranking
        roles = {run.model: "the baseline" for run in self._baselines.values()}
        roles.setdefault(self._model, "the newest model")
        ranked = sum(place.rank is not None for place in ranking.places)
        found = [
            f"{place.model}, {roles[place.model]}, is number {place.rank} of {ranked:,}."
            for place in ranking.places
            if place.rank and place.model in roles
        ]
        return " ".join(found)

    def _on_newest(self) -> list[str]:
        if not self._baselines:
            return [
                f"The newest model is {self._model}. No baseline is set to compare it with.",
                "Set one with `asr-harness baseline set MODEL`.",
            ]
        models = dict.fromkeys(run.model for run in self._baselines.values())
        if not (others := [model for model in models if model != self._model]):
            return [f"The newest model, {self._model}, is the baseline."]
        moved = {
            change: [name for name, each in self._newest.items() if each.baseline_change == change]
            for change in _CHANGES
        }
        worse, better = listed(moved["worse"]), listed(moved["better"])
        if worse:
            found = f"is worse than the baseline on {worse}" + f", and better on {better}" * bool(
                better
            )
        elif better:
            found = f"is better than the baseline on {better}, and nowhere clearly worse"
        elif moved["same"]:
            found = "is not clearly different from the baseline"
        else:
            found = "cannot be compared with the baseline"
        sentences = [
            f"The newest model {found}.",
            f"That is {self._model} against {listed(others)}.",
        ]
        if lacking := self._baselines.keys() - self._newest.keys():
            sentences.append(
                f"It has no run on {plural(len(lacking), 'test set')} with a baseline."
            )
        return sentences

    def _row(self, name: str, measures: Sequence[str]) -> TableRow:
        baseline, entry = self._baselines.get(name), self._newest.get(name)
        runs = [run for run in (baseline, entry.run if entry else None) if run]
        rates = (
            _rate(baseline, "none" * bool(self._baselines)),
            _rate(entry.run if entry else None, "no run"),
        )
        others = [" to ".join(measure_cell(run, each) for run in runs) for each in measures]
        change = (entry.baseline_change if entry else None) or ""
        title = rate_title(each.run for each in self._histories[name])
        size = distance(baseline, entry.run) if entry else ""
        cells = name, title, *rates, size, *others, _CHANGES.get(change, "")
        return TableRow(cells, ("testset", name), tone=_TONES.get(change, ""))


def _rate(run: RunRecord | None, otherwise: str) -> str:
    return rate_cells(run)[0] if run else otherwise


def step_table(histories: Histories) -> Block:
    series = [entry for own in histories.values() for entry in versions(own)]
    steps = sorted((e for e in series if e.step), key=lambda e: e.run.created, reverse=True)
    rows = [
        TableRow(
            (
                e.run.testset,
                f"{points(e.step_size)} {e.step}",
                f"{e.run.created:%Y-%m-%d}",
                e.run.model,
            ),
            ("testset", e.run.testset),
            tone=_TONES[e.step or ""],
        )
        for e in steps
    ]
    if not rows:
        return "No lasting step: no version changed the error rate for good." if series else ""
    note = "A step is a change that later versions kept, unlike a spike of one night."
    return TableBlock(
        "Lasting steps", ("test set", "points", "since", "first in"), rows, "lr", 8, note
    )
