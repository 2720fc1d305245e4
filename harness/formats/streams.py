"""Read bytes within the limits on size, and name the file when that fails."""

import gzip
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from harness.formats.source import Source
from harness.transcripts import limits
from harness.transcripts.errors import HarnessError

BLOCK = 2**18


def read_pipe(source: Source) -> bytes | None:
    """Return all that a pipe or standard input holds, or `None` for a file or a folder."""
    if source.path != "-" and (os.path.isfile(source.path) or os.path.isdir(source.path)):  # noqa: PTH112, PTH113
        return None
    with readable(source.name):
        if source.path == "-":
            return b"".join(block for block, _ in measured(sys.stdin.buffer, source.name))
        with Path(source.path).open("rb") as stream:
            return b"".join(block for block, _ in measured(stream, source.name))


def measured(stream: IO[bytes], name: str) -> Iterator[tuple[bytes, int]]:
    """Yield each block with its count of lines, and refuse the stream once it passes a limit."""
    size = lines = line_size = 0
    while block := stream.read(BLOCK):
        end = b"\n" if b"\n" in block else b"\r"
        count = block.count(end)
        line_size += block.find(end) if count else len(block)
        if line_size > limits.LINE_BYTES:
            raise HarnessError(
                f"{name}, line {lines + 1}: longer than the limit of "
                f"{limits.LINE_BYTES // 2**20} MiB. Write one utterance on each line."
            )
        if count:
            line_size = len(block) - block.rfind(end) - 1
        size, lines = size + len(block), lines + count
        check_size(name, size, lines)
        yield block, count


def check_size(name: str, size: int, lines: int = 0) -> None:
    if size > limits.FILE_BYTES or lines > limits.LINES:
        raise HarnessError(
            f"{name}: larger than the limit of {limits.FILE_BYTES // 2**20:,} MiB or "
            f"{limits.LINES:,} lines when unpacked. Split it into several test sets."
        )


@contextmanager
def readable(name: str) -> Iterator[None]:
    """Turn a failure to read into an error that names the file."""
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise HarnessError(f"{name}: damaged or cut short ({error}). Copy it again.") from error
    except OSError as error:
        raise HarnessError(f"{name}: {error.strerror or error}. Check the path.") from error
