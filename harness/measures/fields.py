"""Statistics of a numeric field of the outputs, such as `first_token_ms:p95`."""

from collections.abc import Callable, Sequence
from functools import partial
from math import fsum

from harness.formats.names import as_spelled_in
from harness.scoring.run import Run
from harness.transcripts.model import Value
from harness.transcripts.wording import UNDEFINED

_LARGEST = 1e18
"""Keeps infinity out of the sums."""


def percentile(values: Sequence[float], rank: int) -> float:
    """Return a percentile, interpolated between the two nearest values as NumPy does."""
    ordered = sorted(values)
    n, rest = divmod(rank * (len(ordered) - 1), 100)
    return ordered[n] + (ordered[n + 1] - ordered[n]) * rest / 100 if rest else ordered[n]


STATISTICS: dict[str, Callable[[Sequence[float]], float]] = {
    "mean": lambda values: fsum(values) / len(values),
    **{f"p{rank}": partial(percentile, rank=rank) for rank in (50, 95, 99)},
    "sum": fsum,
}


def statistic(run: Run, field: str, name: str) -> float | None:
    """Return a statistic of a field, or `None` unless every output has a number in it."""
    fields = run.outputs.fields  # A field of the references says nothing about this model.
    values = numbers(fields.get(as_spelled_in(fields, field), ()))
    return STATISTICS[name](values) if values else None


def numbers(column: Sequence[Value], least: float = -_LARGEST) -> list[float]:
    """Return a column as numbers, or nothing if one cell is no number or is below `least`."""
    cells = (c for c in column if isinstance(c, int | float) and not isinstance(c, bool))
    values = [float(cell) for cell in cells if least <= cell < _LARGEST]
    return values if len(values) == len(column) else []


def show(value: float | None, suffix: str = "") -> str:
    if value is None:
        return UNDEFINED
    return (f"{value:,.2f}" if abs(value) >= 1 else f"{value:#.3g}") + suffix
