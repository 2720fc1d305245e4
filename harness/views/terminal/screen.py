"""All that is printed goes through here, so users' text cannot steer the terminal."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import typer

from harness.scoring import progress
from harness.transcripts.wording import printable


def write(text: str) -> None:
    """Print text that is safe already."""
    try:
        typer.echo(text, nl=False)
    except OSError as error:
        # What is left goes nowhere, or Python would fail on it again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # After `| head` the command carries on, so that a gate keeps its exit code.
        if not isinstance(error, BrokenPipeError):
            raise


def say(*lines: str, colour: str | None = None) -> None:
    """Print each argument as one line of the result."""
    text = "\n".join(map(printable, lines))
    write((typer.style(text, fg=colour, bold=True) if colour else text) + "\n")


def note(message: str) -> None:
    with suppress(OSError):
        typer.echo(printable(message), err=True)


def print_json(data: Any) -> None:
    import json

    write(json.dumps(data, indent=2, allow_nan=False) + "\n")


@contextmanager
def show_notes() -> Iterator[None]:
    """Send the library's notes to stderr, with a progress bar if that is a terminal."""
    import logging

    class Notes(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            note(record.getMessage())

    log, handler = logging.getLogger("harness"), Notes()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    token = progress.enabled.set(sys.stderr is not None and sys.stderr.isatty())
    try:
        yield
    finally:
        progress.enabled.reset(token)
        log.removeHandler(handler)


def width(text: str) -> int:
    """The terminal cells that printable text takes."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(0, int(wcswidth(text)))


def pad(text: str, cells: int, right: bool = False) -> str:
    spaces = " " * (cells - width(text))
    return spaces + text if right else text + spaces


def table(
    header: Sequence[str], rows: Iterable[Sequence[object]], align: str = "", indent: int = 0
) -> None:
    """Print columns that line up. `align` has `l` or `r` for each; the default is `l`."""
    cells = [[printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    right = [side == "r" for side in align.ljust(len(header))]
    say(*((" " * indent + "  ".join(map(pad, row, widths, right))).rstrip() for row in cells))


def details(pairs: dict[str, object], indent: int = 0) -> None:
    """Print names and values, leaving out those without a value."""
    first, *rest = [(name, value) for name, value in pairs.items() if value not in ("", None)]
    table([first[0], str(first[1])], rest, indent=indent)
