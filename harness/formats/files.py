"""Bytes and text from a file, a pipe or standard input, plain or gzipped, within the limits."""

import gzip
import io
import os
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import IO, cast

from harness.formats.names import AUDIO_SUFFIX
from harness.formats.source import Source
from harness.transcripts import limits
from harness.transcripts.errors import HarnessError

_BLOCK = 2**18
_TINY = 2**14
_SMALL = 8 * 2**20
"""A file up to this size is within every limit, and is unpacked once and kept in memory."""
_GZIP = b"\x1f\x8b"
_BINARY = {b"PAR1": "parquet", b"PK\x03\x04": "xlsx"}

_pipes: dict[object, tuple[bytes, str]] = {}
"""The content and identity of each pipe that will be asked for again."""


@dataclass(frozen=True)
class File:
    source: Source
    identity: str
    """Equal for two spellings of one path."""
    content: bytes | Path
    in_folder: bool = False

    @property
    def name(self) -> str:
        return self.source.name

    def error(self, line: int | None, message: str) -> HarnessError:
        return HarnessError(f"{self.name}{f', line {line}' if line else ''}: {message}")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The bytes, unpacked."""
        with _readable(self.name), ExitStack() as stack:
            stream: IO[bytes] = stack.enter_context(
                self.content.open("rb")
                if isinstance(self.content, Path)
                else io.BytesIO(self.content)
            )
            packed = stream.read(2) == _GZIP
            stream.seek(0)
            yield cast(IO[bytes], stack.enter_context(gzip.open(stream))) if packed else stream

    def _single_block(self) -> bytes | None:
        content = self.content
        if isinstance(content, bytes) and len(content) < _BLOCK and not content.startswith(_GZIP):
            return content
        return None

    @property
    def binary_format(self) -> str | None:
        if content := self._single_block():
            return _BINARY.get(content[:4])
        with self.open() as stream:
            return _BINARY.get(stream.read(4))

    def blocks(self) -> Iterator[tuple[int, str]]:
        """Whole lines of text, many at a time, with the number of the first. Lines end in LF."""
        return iter(self._decoded) if self._single_block() else self._decode()

    @cached_property
    def _decoded(self) -> list[tuple[int, str]]:
        """Readers ask for a file's text several times."""
        return list(self._decode())

    def _decode(self) -> Iterator[tuple[int, str]]:
        line = 1
        with self.open() as stream:
            try:
                # Escaping bad bytes, and failing on them below, tells us their line.
                text = io.TextIOWrapper(stream, self.source.encoding, "surrogateescape")
                while block := text.read(_BLOCK) + text.readline():
                    if not block.isascii():
                        block.encode()
                    if "\ufeff" in block:
                        # Files that were joined end to end have several byte-order marks.
                        block = block.removeprefix("\ufeff").replace("\n\ufeff", "\n")
                    if line == 1 and 4 * block.count("\0", 0, 400) > len(block[:400]):
                        raise UnicodeError  # UTF-16 without a mark passes for UTF-8.
                    if _is_garbled_utf8(block, self.source.encoding):
                        raise self.error(
                            None,
                            f"is UTF-8, and would be garbled as {self.source.encoding}. Give the "
                            "reference's encoding with --encoding and the outputs' with "
                            "--hyp-encoding, or save all files as UTF-8.",
                        )
                    yield line, block
                    line += block.count("\n")
            except LookupError as error:
                raise HarnessError(
                    f"no text encoding {self.source.encoding!r}. "
                    "Give --encoding a name such as utf-8, utf-16 or cp1252."
                ) from error
            except UnicodeError as error:
                if isinstance(error, UnicodeEncodeError):
                    line += error.object.count("\n", 0, error.start)
                raise self.error(
                    line,
                    f"not {self.source.encoding} text. Save the file as UTF-8, or name its "
                    "encoding (such as cp1252 or utf-16) with --encoding, or for outputs alone "
                    "with --hyp-encoding.",
                ) from error

    def text(self) -> str:
        return "".join(block for _, block in self.blocks())

    def lines(self) -> Iterator[str]:
        for _, block in self.blocks():
            yield from block.removesuffix("\n").split("\n")

    def filled_lines(self, comment: str | tuple[()] = ()) -> Iterator[tuple[int, str]]:
        """Each line that is neither blank nor a comment, stripped, with its number."""
        for number, line in enumerate(map(str.strip, self.lines()), 1):
            if line and not line.startswith(comment):
                yield number, line

    @cached_property
    def head(self) -> list[str]:
        """The first lines, enough to tell the format."""
        _, block = next(self.blocks(), (1, ""))
        return block.split("\n", 200)[:200]


def _is_garbled_utf8(text: str, encoding: str) -> bool:
    """An encoding of one byte a character accepts any file, so it cannot fail by itself."""
    if encoding == "utf-8" or text.isascii():
        return False
    data = text.encode(encoding, "replace")
    return len(data) == len(text) and "\ufffd" not in data.decode(errors="replace")


def open_file(source: Source, *, again: bool = False) -> File:
    """Check a file against the limits. A pipe that is wanted `again` is kept until then."""
    path = Path(source.path)
    content: bytes | Path
    with _readable(source.name):
        if source.path != "-" and path.is_file():
            content, identity = path, os.path.realpath(path)
        else:
            key = sys.stdin if source.path == "-" else path
            if key not in _pipes:
                _pipes[key] = _drain(source), os.urandom(8).hex()
            content, identity = _pipes[key]
            if not again:
                del _pipes[key]
    file = File(source, identity, content)
    with file.open() as stream:
        start = stream.read(_TINY)
        if len(start) == _TINY:  # A large buffer is slow to make for each file of a folder.
            start += stream.read(_SMALL - _TINY)
        if len(start) < _SMALL and not start.startswith(_GZIP):
            return File(source, identity, start)
        # Parquet may be far larger than the few columns that are read from it.
        if isinstance(stream, gzip.GzipFile) or not file.binary_format:
            stream.seek(0)
            for _ in _within_limits(stream, source.name):
                pass
    return file


def open_in_folder(source: Source, real_path: str) -> File:
    """One of many files, most of them small. `real_path` holds unless the file is a link."""
    with _readable(source.name):
        status = os.lstat(source.path)
        if stat.S_ISREG(status.st_mode) and status.st_size < _SMALL:
            with io.FileIO(source.path) as stream:
                if not (content := stream.readall()).startswith(_GZIP):
                    return File(source, real_path, content, in_folder=True)
    return replace(open_file(source), in_folder=True)


def forget_pipes() -> None:
    _pipes.clear()


def read_text(path: str | os.PathLike[str], encoding: str = "utf-8") -> str:
    """A whole file, plain or gzipped, or "-" for standard input."""
    return open_file(Source(path, encoding=encoding)).text()


def read_lines(path: str | os.PathLike[str], encoding: str = "utf-8") -> list[str]:
    """Every line of a file, without its line end."""
    return list(open_file(Source(path, encoding=encoding)).lines())


def split_name(path: str | os.PathLike[str]) -> tuple[str, str]:
    """The recording that a file is named for and its suffix: `a.wav.TXT.gz` is `a` and `.txt`."""
    name = os.path.basename(path)  # noqa: PTH119 (pathlib is slow for a folder of many files)
    stem, suffix = os.path.splitext(name[:-3] if name[-3:].lower() == ".gz" else name)  # noqa: PTH122
    return as_text(AUDIO_SUFFIX.sub("", stem)), suffix.lower()


def as_text(name: str) -> str:
    """A file's name as UTF-8, also where the locale is ASCII and could not decode it."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def _drain(source: Source) -> bytes:
    if source.path == "-":
        return b"".join(_within_limits(sys.stdin.buffer, source.name))
    with Path(source.path).open("rb") as stream:
        return b"".join(_within_limits(stream, source.name))


def _within_limits(stream: IO[bytes], name: str) -> Iterator[bytes]:
    size = lines = line_size = 0
    while block := stream.read(_BLOCK):
        size += len(block)
        end = b"\n" if b"\n" in block else b"\r"
        line_size += block.find(end) if end in block else len(block)
        if line_size > limits.LINE_BYTES:
            raise HarnessError(
                f"{name}, line {lines + 1}: longer than the limit of "
                f"{limits.LINE_BYTES // 2**20} MiB. Write one utterance on each line."
            )
        if end in block:
            lines += block.count(end)
            line_size = len(block) - block.rfind(end) - 1
        check_size(name, size, lines)
        yield block


def check_size(name: str, size: int, lines: int = 0) -> None:
    if size > limits.FILE_BYTES or lines > limits.LINES:
        raise HarnessError(
            f"{name}: larger than the limit of {limits.FILE_BYTES // 2**20:,} MiB or "
            f"{limits.LINES:,} lines when unpacked. Split it into several test sets."
        )


@contextmanager
def _readable(name: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise HarnessError(f"{name}: damaged or cut short ({error}). Copy it again.") from error
    except OSError as error:
        raise HarnessError(f"{name}: {error.strerror or error}. Check the path.") from error
