"""Timing in fresh processes, so that every cache of ours and of the peers starts cold."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
# Installed programs run from compiled byte code.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
ENVIRONMENT["PYTHONPATH"] = str(ROOT)

# A child's peak memory starts at its parent's size, so a small process starts each program.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
print("\\n", seconds, usage.ru_maxrss, cpu, os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float = 0
    """Of the whole process and its children."""

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.megabytes:.0f} MB"


def _run(arguments: Sequence[object], folder: Path) -> tuple[Cost, list[bytes]]:
    command = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, check=True)
    *printed, seconds, peak, cpu, code = done.stdout[-200:].split()
    if int(code) not in (0, 1, 3) or b"Traceback" in done.stderr:
        raise RuntimeError(f"{arguments} failed: {done.stderr.decode()}")
    megabytes = int(peak) / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(float(seconds), megabytes, float(cpu)), printed


def process(folder: Path, *arguments: object) -> Cost:
    """A whole Python process."""
    return _run(arguments, folder)[0]


def cli(folder: Path, *arguments: object) -> Cost:
    return process(folder, "-m", "harness", *arguments)


def call(folder: Path, job: str, *arguments: object) -> Cost:
    """One call from `benchmarks.jobs`, without its imports and its input. Memory includes both."""
    cost, printed = _run(["-m", "benchmarks.jobs", job, *arguments], folder)
    return cost._replace(seconds=float(printed[-1]))


def total(costs: Sequence[Cost]) -> Cost:
    seconds, megabytes, cpu_seconds = zip(*costs, strict=True)
    return Cost(sum(seconds), max(megabytes), sum(cpu_seconds))


def alternating(contestants: Sequence[Callable[[], Cost]], repeats: int) -> list[Cost]:
    """The median of each, taking turns so that a busy moment of the machine hits all alike."""
    rounds = [[contestant() for contestant in contestants] for _ in range(repeats)]
    return [sorted(costs)[len(costs) // 2] for costs in zip(*rounds, strict=True)]


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def header(*titles: str) -> None:
    row(*titles)
    print("|---" * len(titles) + "|")
