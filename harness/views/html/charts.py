"""Where things go in a chart. Widths are percentages, so text keeps its size on any screen."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from harness.comparison.trends import HistoryEntry, main_rate
from harness.transcripts.records import RunRecord
from harness.views.html.names import chart_labels

LABELLED = 9
"""With more runs, only the baseline and the newest two have a label."""
_LABEL_HEIGHT = 20


@dataclass(frozen=True)
class Scale:
    """Maps values from `low` to `high` onto positions from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    ticks: Sequence[float] = ()
    logarithmic: bool = False

    def __call__(self, value: float) -> float:
        position = math.log10(value) if self.logarithmic else value
        share = (position - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 2)


def linear(values: Iterable[float], start: float, end: float, steps: int = 4) -> Scale:
    """Return a scale between the round numbers that enclose the values most closely."""
    known = list(values)
    low, high = min(known), max(known)
    if low == high:
        high += abs(high) / 10 or 0.01
    rough = (high - low) / steps
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * n for n in (1, 2, 5, 10, 20) if power * n >= rough)
    first, last = math.floor(low / step), math.ceil(high / step)
    return Scale(first * step, last * step, start, end, [n * step for n in range(first, last + 1)])


class SpeedPoint(NamedTuple):
    run: RunRecord
    x: float
    y: float
    label: str
    label_y: float


class SpeedChart:
    """Error rate against speed. Labels stand in a column of their own, so that none overprint."""

    def __init__(self, entries: Sequence[HistoryEntry], shorten: Callable[[str], str]) -> None:
        timed = [(e.run, e.run.rtfx, main_rate(e.run)) for e in entries]
        known = [(run, speed, rate) for run, speed, rate in timed if speed and rate is not None]
        self.points: list[SpeedPoint] = []
        if not known:
            return
        self.x = _speed_scale([speed for _, speed, _ in known])
        self.y = linear((rate for *_, rate in known), 170, 10)
        named = sorted((run for run, *_ in known), key=lambda run: run.is_baseline)
        named = named if len(named) <= LABELLED else named[-3:]
        labels, free = chart_labels(shorten(run.model) for run in named), 10.0
        left = len(labels)
        for run, speed, rate in sorted(known, key=lambda each: -each[2]):
            label_y = min(max(self.y(rate), free), 170 - _LABEL_HEIGHT * (left - 1))
            label = labels.get(shorten(run.model), "")
            self.points.append(SpeedPoint(run, self.x(speed), self.y(rate), label, label_y))
            if label:
                free, left = label_y + _LABEL_HEIGHT, left - 1


def _speed_scale(speeds: Sequence[float]) -> Scale:
    if max(speeds) < 20 * min(speeds):
        return linear(speeds, 0, 58, steps=3)
    first, last = math.floor(math.log10(min(speeds))), math.ceil(math.log10(max(speeds)))
    return Scale(first, last, 0, 58, [10.0**n for n in range(first, last + 1)], logarithmic=True)
