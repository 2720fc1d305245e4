"""Sharing batches among processes. It is off unless the command line turns it on."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

from harness import scoring
from harness.scoring import progress

Task = TypeVar("Task")
Result = TypeVar("Result")

jobs: ContextVar[int] = ContextVar("jobs", default=1)

_TASKS_A_PROCESS = 4
"""With fewer, starting a process costs more than it saves."""


def spread(work: Callable[[Task], Result], tasks: Sequence[Task], label: str) -> Iterator[Result]:
    """Yield the result of `work` for each task, in order, however many processes take part."""
    count = min(jobs.get(), len(tasks) // _TASKS_A_PROCESS)
    # Only a fork starts quickly and with the texts in place, and only on Linux is it safe.
    if count < 2 or sys.platform != "linux":
        return in_turn(work, tasks, label)
    return scoring.pool.map_forked(work, tasks, count, label)


def in_turn(work: Callable[[Task], Result], tasks: Sequence[Task], label: str) -> Iterator[Result]:
    """Yield the same results from this process alone."""
    return map(work, progress.track(tasks, label))
