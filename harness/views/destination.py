"""Writing results to files: whole or not at all, and never over the user's data."""

import os
from collections.abc import Iterable
from pathlib import Path

from harness.transcripts.errors import HarnessError

StrPath = str | os.PathLike[str]

MARK = "asr-harness"
"""Every report names its maker near its start, so that a later one may replace it."""


def check_destination(
    path: StrPath,
    inputs: Iterable[StrPath | None] = (),
    suffixes: Iterable[str] = (),
    overwrite: bool = False,
) -> None:
    """Refuse to replace an input, a database, or a file that is not an earlier result.

    A file is taken for one if it has one of `suffixes` or our mark.
    """
    target = Path(path)
    if path == "-" or target.is_dir() or not target.resolve().parent.is_dir():
        raise HarnessError(f"cannot write {path}. Name a file in a folder that exists.")
    for each in (Path(given) for given in inputs if given):
        if target.resolve() == each.resolve() or (
            target.is_file()
            and each.exists()
            and (target.samefile(each) or target.resolve().is_relative_to(each.resolve()))
        ):
            raise HarnessError(f"writing {path} would overwrite {each}. Choose another name.")
    if not target.is_file():
        return
    with target.open("rb") as file:
        start = file.read(400)
    if start.startswith(b"SQLite format 3"):
        raise HarnessError(f"writing {path} would overwrite a database. Choose another name.")
    ours = target.suffix.lower() in suffixes or (start[:1] == b"<" and MARK.encode() in start)
    if start and not (ours or overwrite):
        raise HarnessError(f"{path} exists and holds other data. Remove it or choose another name.")


def write_atomically(path: StrPath, text: str) -> None:
    target = Path(path)
    data = text.encode("utf-8", "backslashreplace")
    try:
        if target.exists() and not target.is_file():  # A pipe or a device cannot be replaced.
            target.write_bytes(data)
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
