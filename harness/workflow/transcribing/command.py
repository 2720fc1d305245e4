"""Running the user's command: without a shell, and so that nothing it starts outlives us."""

import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import IO

from harness.transcripts.errors import HarnessError
from harness.workflow.transcribing import watchdog
from harness.workflow.transcribing.secrets import without_secrets

AUDIO = "{audio}"
MANIFEST = "{manifest}"
_STDERR_CHARACTERS = 400
_PLAIN_PATH = re.compile(r"[\w/.:-]+")


def placeholder_of(command: Sequence[str]) -> str:
    """Return which of `{audio}` and `{manifest}` the command has."""
    found = [each for each in (AUDIO, MANIFEST) if any(each in word for word in command[1:])]
    if len(found) != 1:
        raise HarnessError(
            f"the command needs either {AUDIO} or {MANIFEST} among its arguments, as in: "
            f"asr-harness run exec v13 --testset calls -- python transcribe.py {AUDIO}"
        )
    return found[0]


class Runner:
    """Runs one command on any number of files, from any thread."""

    def __init__(
        self, command: Sequence[str], timeout: float | None, folder: Path, groups: IO[bytes]
    ) -> None:
        self.folder = folder
        """For temporary files. It is removed at the end."""
        self._command, self._timeout, self._groups = command, timeout, groups
        self._lock = threading.Lock()

    def run(self, file: Path, stdout: IO[bytes]) -> float:
        """Run the command on a file and return its seconds. A failure raises, with its stderr."""
        with tempfile.TemporaryFile(dir=self.folder) as stderr:
            start, process = self._start(self._arguments(file), stdout, stderr)
            # A timer leaves `wait` blocking, which gives the exact time of the end.
            timer = threading.Timer(self._timeout or 0, watchdog.stop_group, [process.pid])
            try:
                if self._timeout:
                    timer.start()
                code, seconds = process.wait(), perf_counter() - start
            finally:
                timer.cancel()
                watchdog.stop_group(process.pid)
                with self._lock:
                    self._report(f"-{process.pid}")
            if code:
                late = self._timeout and seconds >= self._timeout
                what = f"timed out after {self._timeout:g} s" if late else f"exit code {code}"
                said = without_secrets(_end_of(stderr), self._command)[-_STDERR_CHARACTERS:]
                raise HarnessError(f"{what}, stderr {said!r}")
        return seconds

    def stop(self) -> None:
        """Stop all that is running, and start nothing more."""
        with self._lock:
            self._groups.close()

    def _arguments(self, file: Path) -> list[str]:
        placeholder, words = placeholder_of(self._command), self._command[1:]
        # Inside a longer argument, such as the script of `sh -c`, a name might be read as code.
        inside = any(placeholder in word and word != placeholder for word in words)
        if inside and not _PLAIN_PATH.fullmatch(file.as_posix()):
            name = re.sub(r"[^\w.]", "_", file.name)
            link = Path(tempfile.mkdtemp(dir=self.folder), name)
            link.symlink_to(file)
            file = link
        return [self._command[0], *(word.replace(placeholder, str(file)) for word in words)]

    def _start(
        self, arguments: list[str], stdout: IO[bytes], stderr: IO[bytes]
    ) -> tuple[float, "subprocess.Popen[bytes]"]:
        with self._lock:
            if self._groups.closed:
                raise HarnessError("interrupted")
            start = perf_counter()
            process = subprocess.Popen(
                arguments,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
            self._report(f"+{process.pid}")
        return start, process

    def _report(self, line: str) -> None:
        if not self._groups.closed:
            self._groups.write(f"{line}\n".encode())


@contextmanager
def running(command: Sequence[str], timeout: float | None) -> Iterator[Runner]:
    folder = Path(tempfile.mkdtemp(prefix="asr-harness-"))
    guard = [sys.executable, "-I", "-S", watchdog.__file__, str(folder)]
    with subprocess.Popen(guard, 0, stdin=subprocess.PIPE, start_new_session=True) as process:
        assert process.stdin is not None
        yield Runner(command, timeout, folder, process.stdin)


def _end_of(file: IO[bytes]) -> str:
    file.seek(max(0, file.seek(0, 2) - 20 * _STDERR_CHARACTERS))
    return file.read().decode(errors="replace").strip()
