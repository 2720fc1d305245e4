"""The text of a file, a pipe or standard input, plain or gzipped."""

import gzip
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import IO, cast

from harness.formats.source import Source
from harness.formats.streams import BLOCK, measured, read_pipe, readable
from harness.transcripts import limits
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import AUDIO_SUFFIX

_GZIP = b"\x1f\x8b"
_KEPT_BLOCKS = 32
_BINARY = {b"PAR1": "parquet", b"PK\x03\x04": "xlsx"}


@dataclass(frozen=True)
class File:
    source: Source
    content: bytes | Path
    line_count: int = 0
    """Not counted in a small file, which passes no limit."""
    is_one_recording: bool = False
    """Whether it is expected to hold one recording, as in a folder or a model's output."""

    @property
    def name(self) -> str:
        return self.source.name

    def error(self, line: int | None, message: str) -> HarnessError:
        return HarnessError(f"{self.name}{f', line {line}' if line else ''}: {message}")

    def check_rows(self, count: int) -> None:
        if count > limits.ROWS:
            raise self.error(
                None,
                f"more rows than the limit of {limits.ROWS:,}, empty ones included. "
                "Split it into several test sets.",
            )

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Open the bytes, unpacked."""
        content = self.content
        with (
            readable(self.name),
            content.open("rb") if isinstance(content, Path) else io.BytesIO(content) as stream,
        ):
            packed = stream.read(2) == _GZIP
            stream.seek(0)
            yield cast(IO[bytes], gzip.open(stream)) if packed else stream  # noqa: SIM115

    def binary_format(self) -> str | None:
        if self.is_small:
            return _BINARY.get(cast(bytes, self.content)[:4])
        with self.open() as stream:
            return _BINARY.get(stream.read(4))

    @property
    def is_small(self) -> bool:
        """Whether the file is one block of bytes in memory, as most in a folder are."""
        return (
            isinstance(self.content, bytes)
            and len(self.content) < BLOCK
            and self.content[:2] != _GZIP
        )

    def blocks(self) -> Iterator[tuple[int, str]]:
        """Yield many whole lines at a time, with the number of the first. Lines end in LF."""
        return iter(self._all_blocks) if self.is_small else self._decoded()

    @cached_property
    def _all_blocks(self) -> list[tuple[int, str]]:
        return list(self._decoded())

    def _decoded(self) -> Iterator[tuple[int, str]]:
        line, encoding = 1, self.source.encoding
        with self.open() as stream:
            try:
                # Escaping bad bytes, and failing on them below, tells us their line.
                text = io.TextIOWrapper(stream, encoding, "surrogateescape")
                while block := text.read(BLOCK) + text.readline():
                    if not block.isascii():
                        block.encode()
                    if "\ufeff" in block:
                        # Files that were joined end to end have several byte-order marks.
                        block = block.removeprefix("\ufeff").replace("\n\ufeff", "\n")
                    if line == 1 and 4 * block.count("\0", 0, 400) > len(block[:400]):
                        raise UnicodeError  # UTF-16 without a mark passes for UTF-8.
                    if _is_garbled_utf8(block, encoding):
                        raise self.error(
                            None,
                            f"is UTF-8, and would be garbled as {encoding}. Give the "
                            "reference's encoding with --encoding and the outputs' with "
                            "--hyp-encoding, or save all files as UTF-8.",
                        )
                    yield line, block
                    line += block.count("\n")
            except LookupError as error:
                raise HarnessError(
                    f"no text encoding {encoding!r}. "
                    "Give --encoding a name such as utf-8, utf-16 or cp1252."
                ) from error
            except UnicodeError as error:
                if isinstance(error, UnicodeEncodeError):
                    line += error.object.count("\n", 0, error.start)
                raise self.error(
                    line,
                    f"not {encoding} text. Save the file as UTF-8, or name its "
                    "encoding (such as cp1252 or utf-16) with --encoding, or for outputs alone "
                    "with --hyp-encoding.",
                ) from error

    def text(self) -> str:
        return "".join(block for _, block in self.blocks())

    def lines(self) -> Iterator[str]:
        for _, block in self.blocks():
            yield from block.removesuffix("\n").split("\n")

    def filled_lines(self, comment: str | tuple[str, ...] = ()) -> Iterator[tuple[int, str]]:
        """Yield each line that is neither blank nor a comment, stripped, with its number."""
        for first, block in self.blocks():
            numbered = filter(itemgetter(1), enumerate(map(str.strip, block.split("\n")), first))
            yield from (
                (x for x in numbered if not x[1].startswith(comment)) if comment else numbered
            )

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, enough to tell the format."""
        _, block = next(self.blocks(), (1, ""))
        return list(filter(str.strip, block.split("\n", 200)[:200]))


def _is_garbled_utf8(text: str, encoding: str) -> bool:
    """Return whether UTF-8 was decoded as one byte a character, which accepts any file."""
    if encoding == "utf-8" or text.isascii():
        return False
    data = text.encode(encoding, "replace")
    return len(data) == len(text) and "\ufffd" not in data.decode(errors="replace")


def open_file(source: Source, content: bytes | None = None, is_one_recording: bool = False) -> File:
    """Return a file that is within the limits. `content` stands in for what the path holds."""
    content = read_pipe(source) if content is None else content
    if content is None:
        with readable(source.name), open(source.path, "rb") as stream:  # noqa: PTH123 (quicker)
            start = stream.read(BLOCK)
        content = start if len(start) < BLOCK else None
    file = File(source, Path(source.path) if content is None else content, 0, is_one_recording)
    if file.is_small:
        return file
    with file.open() as stream:
        # Parquet may be far larger than the few columns that are read from it.
        if not isinstance(stream, gzip.GzipFile) and file.binary_format():
            return file
        kept: list[bytes] = []
        line_count = 0
        for block, lines in measured(stream, source.name):
            line_count += lines
            if len(kept) < _KEPT_BLOCKS:
                kept.append(block)
    # A file of modest size is unpacked only once.
    if 0 < len(kept) < _KEPT_BLOCKS and not kept[0].startswith(_GZIP):
        file = replace(file, content=b"".join(kept))
    return replace(file, line_count=line_count)


def read_text(path: str | os.PathLike[str], encoding: str = "utf-8") -> str:
    """Return a whole file, plain or gzipped, or standard input for "-"."""
    return open_file(Source(path, encoding=encoding)).text()


def read_lines(path: str | os.PathLike[str], encoding: str = "utf-8") -> list[str]:
    """Return every line of a file, without its line end."""
    return list(open_file(Source(path, encoding=encoding)).lines())


def split_name(path: str | os.PathLike[str]) -> tuple[str, str]:
    """Return a file's recording and its suffix: `a.wav.TXT.gz` gives `a` and `.txt`."""
    name = os.fspath(path).rpartition(os.sep)[2].rpartition("/")[2]
    stem, dot, suffix = (name[:-3] if name[-3:].lower() == ".gz" else name).rpartition(".")
    if not stem:
        return as_text(dot + suffix), ""
    return as_text(AUDIO_SUFFIX.sub("", stem) if "." in stem else stem), dot + suffix.lower()


def as_text(name: str) -> str:
    """Return a file's name as UTF-8, also where the locale is ASCII and could not decode it."""
    return (
        name if name.isascii() else name.encode(errors="surrogateescape").decode(errors="replace")
    )
