"""Small charts of each test set's runs, on one shared axis of dates."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from harness.comparison.trends import HistoryEntry, main_rate
from harness.transcripts.records import Event, RunRecord
from harness.views.html.charts import Scale, linear
from harness.views.html.names import chart_labels
from harness.views.results.runs import Histories, versions

TICKS = 4
LEAST_SPAN = 0.07
"""An axis reaches at least this share of its middle value up and down."""
_DAY = 86_400


class TrendPoint(NamedTuple):
    entry: HistoryEntry
    value: float
    x: float
    y: float
    joined: bool
    """Whether it is a version of the tracked model, and so lies on the line."""


class TrendChart(NamedTuple):
    testset: str
    y: Scale
    points: list[TrendPoint]
    events: list[tuple[float, Event]]


class Timeline:
    """The axis is by date, or by order where the runs were stored in too few days to spread."""

    def __init__(self, histories: Histories) -> None:
        self._histories = {name: own for name, own in histories.items() if versions(own)}
        runs = sorted(
            (entry.run for own in self._histories.values() for entry in own),
            key=lambda run: run.created,
        )
        self._order = {model: n for n, model in enumerate(dict.fromkeys(r.model for r in runs))}
        days = len({run.created.date() for run in runs})
        self.dated = days > 1 and 4 * days >= len(self._order)
        places = [self._place(run) for run in runs] or [0, 1]
        self.x = Scale(min(places), max(places), 2, 98)

    def ticks(self, shorten: Callable[[str], str]) -> list[tuple[float, str]]:
        """Return the position and label of a few dates, or of a few models."""
        low, high = self.x.low, self.x.high
        if self.dated:
            count = min(TICKS, int((high - low) / _DAY) + 1)
            times = [low + (high - low) * n / max(count - 1, 1) for n in range(count)]
            return [(self.x(t), f"{datetime.fromtimestamp(t, UTC):%Y-%m-%d}") for t in times]
        models = list(map(shorten, self._order))
        labels = chart_labels(models)
        count = min(len(models), max(2, 32 // max(map(len, labels.values()))))
        places = {round(high * n / (count - 1)) for n in range(count)}
        return [(self.x(n), labels[models[n]]) for n in sorted(places)]

    def charts(self, measure: str | None = None) -> Iterator[TrendChart]:
        """Yield a chart of the error rate, or of a measure, for each test set that has versions."""
        for name, entries in self._histories.items():
            values = [(e, value) for e in entries if (value := _value(e.run, measure)) is not None]
            if not values:
                continue
            y = linear(_with_room([value for _, value in values]), 66, 8, steps=2)
            joined = {entry.run.model for entry in versions(entries)}
            points = [
                TrendPoint(e, value, self.x(self._place(e.run)), y(value), e.run.model in joined)
                for e, value in values
            ]
            events = [(self._event(e, event), event) for e in entries for event in e.events]
            yield TrendChart(name, y, points, events)

    def _place(self, run: RunRecord) -> float:
        return run.created.timestamp() if self.dated else self._order[run.model]

    def _event(self, after: HistoryEntry, event: Event) -> float:
        """Return an event's position. One outside the runs' dates stands at the chart's edge."""
        place = event.created.timestamp() if self.dated else self._place(after.run) + 0.5
        return min(max(self.x(place), 0), 100)


def _with_room(values: list[float]) -> tuple[float, float]:
    """Return an axis's ends, wide enough that a flat history with some noise looks flat."""
    middle = (min(values) + max(values)) / 2
    return min(*values, middle * (1 - LEAST_SPAN)), max(*values, middle * (1 + LEAST_SPAN))


def _value(run: RunRecord, measure: str | None) -> float | None:
    if measure is None:
        return main_rate(run)
    return run.score.measures.get(measure) if run.score else None
