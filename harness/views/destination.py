"""Writing results to files: whole or not at all, and never over the user's data."""

import os
import re
from pathlib import Path

from harness.transcripts.errors import HarnessError

StrPath = str | os.PathLike[str]

MARK = "asr-harness"
"""Every report names its maker near its start, so that a later one may replace it."""

_OUR_START = re.compile(
    rf'<!-- {MARK} -->|<\?xml [^>]*>\s*<testsuites name="{MARK}"'
    rf'|<!DOCTYPE html>.*<meta name="generator" content="{MARK} '.encode(),
    re.DOTALL,
)


def check_destination(path: StrPath, overwrite: bool = False) -> None:
    """Refuse to replace any content but a report of ours, and a database in any case."""
    target = Path(path)
    if str(path) == "-" or target.is_dir() or not target.resolve().parent.is_dir():
        raise HarnessError(f"cannot write {path}. Name a file in a folder that exists.")
    start = _start(target)
    if start.startswith(b"SQLite format 3"):
        raise HarnessError(f"writing {path} would overwrite a database. Choose another name.")
    if start and not (overwrite or _OUR_START.match(start) or _is_job_summary(target)):
        raise HarnessError(
            f"writing {path} would overwrite other data. Remove it or choose another name."
        )


def remove_report(path: StrPath) -> None:
    """Remove the file if it is a report of ours. Anything else is left alone."""
    target = Path(path)
    if _OUR_START.match(_start(target)) and not _is_job_summary(target):
        target.resolve().unlink()


def _start(target: Path) -> bytes:
    if not target.is_file():
        return b""
    with target.open("rb") as file:
        return file.read(400)


def _is_job_summary(target: Path) -> bool:
    """GitHub makes this file anew for each step, and each command in the step adds to it."""
    return target == Path(os.environ.get("GITHUB_STEP_SUMMARY", ""))


def write_atomically(path: StrPath, text: str) -> None:
    target = Path(path)
    data = text.encode("utf-8", "backslashreplace")
    try:
        # A pipe or a device cannot be replaced.
        if _is_job_summary(target) or (target.exists() and not target.is_file()):
            with target.open("ab") as file:
                file.write(data)
            return
        target = target.resolve()
        draft = target.with_name(f".{target.name[:200]}.{os.urandom(4).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise HarnessError(
            f"cannot write {path}: {error.strerror}. Check its folder's permissions and free space."
        ) from error
