"""A progress bar for long jobs. It is off unless the command line finds a terminal."""

from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from typing import TypeVar

from harness import scoring

T = TypeVar("T")

enabled: ContextVar[bool] = ContextVar("progress", default=False)

_MIN_BATCHES = 20


def each(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    """Show a bar over slow items, however few they are."""
    return scoring.bar.show(items, label, total) if enabled.get() else items


def track(batches: Sequence[T], label: str) -> Iterable[T]:
    """Show a bar over batches, if there are enough to keep the user waiting."""
    return each(batches, label) if len(batches) >= _MIN_BATCHES else batches
