"""A progress bar for long jobs. It is off unless the command line finds a terminal."""

from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from typing import TypeVar

from harness import scoring

T = TypeVar("T")

enabled: ContextVar[bool] = ContextVar("progress", default=False)

_MIN_BATCHES = 20


def track(batches: Sequence[T], label: str) -> Iterable[T]:
    if len(batches) < _MIN_BATCHES or not enabled.get():
        return batches
    return scoring.bar.show(batches, label)
