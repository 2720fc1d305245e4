"""A pool of forked processes that never outlive the command."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextvars import ContextVar
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any

from harness.scoring import progress
from harness.transcripts.errors import HarnessError

_work: ContextVar[Callable[[Any], Any]] = ContextVar("work")


def map_forked(
    work: Callable[..., Any], tasks: Sequence[Any], count: int, label: str
) -> Iterator[Any]:
    # `work` holds the texts. As an argument of the initializer it is inherited, not pickled.
    pool = ProcessPoolExecutor(count, get_context("fork"), _start_worker, (work,))
    ahead = 4 * count
    try:
        # Few tasks are under way at a time, so that results do not pile up before a slow reader.
        waiting = deque(pool.submit(_do, task) for task in tasks[:ahead])
        for n in progress.track(range(len(tasks)), label):
            waiting.extend(pool.submit(_do, task) for task in tasks[n + ahead : n + ahead + 1])
            yield waiting.popleft().result()
    except BrokenExecutor:
        raise HarnessError("a process was killed, perhaps for its memory. Try --jobs 1.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    _work.set(work)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(task: Any) -> Any:
    return _work.get()(task)
