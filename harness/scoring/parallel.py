"""Sharing batches among processes. It is off unless the command line turns it on."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING, TypeVar

from harness.scoring import progress

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Task = TypeVar("Task")
Result = TypeVar("Result")

jobs: ContextVar[int] = ContextVar("jobs", default=1)

_TASKS_A_PROCESS = 4
"""With fewer, starting a process costs more than it saves."""


def spread(work: Callable[[Task], Result], tasks: Sequence[Task], label: str) -> list[Result]:
    """`map`, with the same results however many processes take part."""
    count = min(jobs.get(), len(tasks) // _TASKS_A_PROCESS)
    # Only a fork starts quickly and with the texts in place, and only on Linux is it safe.
    if count < 2 or sys.platform != "linux":
        return [work(task) for task in progress.track(tasks, label)]
    from multiprocessing import get_context

    # A pool's workers would wait for ever if this process were killed. These end by themselves.
    context, pipes = get_context("fork"), []
    for n in range(1, count):
        receiver, sender = context.Pipe(duplex=False)
        pipes.append(receiver)
        arguments = work, tasks[n::count], sender, pipes
        context.Process(target=_serve, args=arguments, daemon=True).start()
        sender.close()
    shares = [[work(task) for task in progress.track(tasks[::count], label)]]
    for n, receiver in enumerate(pipes, 1):
        with receiver:
            try:
                shares.append(receiver.recv())
            except EOFError:  # Doing its share here raises its error, if it had one.
                shares.append(list(map(work, tasks[n::count])))
    return [shares[n % count][n // count] for n in range(len(tasks))]


def _serve(
    work: Callable[[Task], object],
    tasks: Sequence[Task],
    sender: "Connection",
    inherited: "list[Connection]",
) -> None:
    for receiver in inherited:
        receiver.close()
    with suppress(BaseException):
        sender.send(list(map(work, tasks)))
