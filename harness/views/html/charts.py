"""Where things go in a chart. Positions are percentages, so text keeps its size at any width."""

import math
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    start: float
    end: float
    ticks: list[float]
    logarithmic: bool = False

    def __call__(self, value: float) -> str:
        position = math.log10(value) if self.logarithmic else value
        share = (position - self.low) / (self.high - self.low)
        return f"{self.start + share * (self.end - self.start):.2f}%"

    def length(self, value: float) -> str:
        return f"{value / (self.high - self.low) * (self.end - self.start):.2f}%"


def linear(values: Iterable[float], start: float, end: float) -> Scale:
    """From a round number to a round number, always with zero."""
    known = [0.0, *values]
    low, high = min(known), max(known)
    if low == high:
        high = 0.01
    rough = (high - low) / 4
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * n for n in (1, 2, 5, 10) if power * n >= rough)
    first, last = math.floor(low / step), math.ceil(high / step)
    return Scale(first * step, last * step, start, end, [n * step for n in range(first, last + 1)])


def logarithmic(values: Iterable[float], start: float, end: float) -> Scale:
    powers = [math.log10(value) for value in values]
    first, last = math.floor(min(powers)), math.floor(max(powers)) + 1
    ticks = [10.0**n for n in range(first, last + 1)]
    return Scale(first, last, start, end, ticks, logarithmic=True)


def sequence(count: int, start: float, end: float) -> Scale:
    """For the positions 1 to `count`, of which about eight are ticks."""
    ticks = range(count, 0, -math.ceil(count / 8))
    return Scale(0.5, count + 0.5, start, end, [*ticks])
