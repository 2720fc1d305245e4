"""Cleans up after `run exec`, however that ends. It runs as a process of its own.

It reads a line `+PID` for each process group that starts, and `-PID` for each that has ended. Its
input closes when `run exec` ends, even by a kill. It then stops the groups that are left, and
removes the folder named by its argument.
"""

import os
import shutil
import signal
import sys
from contextlib import suppress


def stop_group(pid: int) -> None:
    """Kill a process with all that it started. Windows has no groups, so there only itself."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def main() -> None:
    running: set[int] = set()
    for line in sys.stdin:
        (running.add if line[0] == "+" else running.discard)(int(line[1:]))
    for pid in running:
        stop_group(pid)
    shutil.rmtree(sys.argv[1], ignore_errors=True)


if __name__ == "__main__":
    main()
