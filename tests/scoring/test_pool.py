import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from harness import HarnessError
from harness.scoring.pool import map_forked

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]


def test_results_keep_their_order():
    assert list(map_forked(lambda n: n * n, range(50), 3, "")) == [n * n for n in range(50)]


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(map_forked(lambda n: 1 / n, range(10), 2, ""))


def test_a_killed_worker_gives_a_message():
    with pytest.raises(HarnessError, match="--jobs 1"):
        list(map_forked(lambda n: os.kill(os.getpid(), signal.SIGKILL), range(4), 2, ""))


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def test_no_worker_outlives_a_killed_command():
    code = (
        "import os, time; from harness.scoring.pool import map_forked; "
        "work = lambda n: (os.write(1, b'%d\\n' % os.getpid()), time.sleep(30)); "
        "list(map_forked(work, range(3), 3, ''))"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as command:
        workers = [int(command.stdout.readline()) for _ in range(3)]
        command.kill()
    deadline = time.monotonic() + 10
    while any(map(is_running, workers)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not any(map(is_running, workers))
