"""All that is printed goes through here, so it cannot steer the terminal or show a secret."""

import json
import logging
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import typer

from harness.scoring import progress
from harness.transcripts.wording import is_secret, masked, printable
from harness.views.blocks import Block, Heading
from harness.views.terminal import layout

_COLOURS = {"pass": "green", "inconclusive": "yellow", "waived": "yellow", "regressed": "red"}


def write(text: str) -> None:
    """Print data exactly as it is."""
    try:
        typer.echo(text, nl=False)
    except OSError as error:
        # What is left goes nowhere, or Python would fail on it again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # After `| head` the command carries on, so that a gate keeps its exit code.
        if not isinstance(error, BrokenPipeError):
            raise


def say(*lines: str) -> None:
    """Print each argument as one line of the result."""
    write("".join(printable(masked(line)) + "\n" for line in lines))


def show(blocks: Iterable[Block], continued: bool = False) -> None:
    """Print blocks, after a blank line if they continue earlier output."""
    for block in blocks:
        colour = _COLOURS.get(block.tone) if isinstance(block, Heading) else None
        for line in layout.lines([block]):
            if line or continued:
                text = printable(masked(line))
                write((typer.style(text, colour, bold=True) if colour else text) + "\n")
            continued = True


def table(
    header: Sequence[str], rows: Iterable[Sequence[object]], align: str = "", indent: int = 0
) -> None:
    """Print columns that line up. `align` has `l` or `r` for each; the default is `l`."""
    say(*(" " * indent + line for line in layout.columns([header, *rows], align)))


def details(pairs: dict[str, object], indent: int = 0) -> None:
    """Print names and values, leaving out those without a value."""
    rows = [(name, value) for name, value in pairs.items() if value not in ("", None)]
    say(*(" " * indent + line for line in layout.columns(rows)))


def note(message: str) -> None:
    """Print a line that is no part of the result, on stderr."""
    with suppress(OSError):
        typer.echo(printable(masked(message)), err=True)


def print_json(data: Any) -> None:
    write(json.dumps(_without_secrets(data), indent=2, allow_nan=False) + "\n")


def _without_secrets(data: Any, key: str = "") -> Any:
    if isinstance(data, str):
        return "***" if is_secret(key) else masked(data)
    if isinstance(data, dict):
        return {masked(str(k)): _without_secrets(each, str(k)) for k, each in data.items()}
    return [_without_secrets(each) for each in data] if isinstance(data, list | tuple) else data


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


@contextmanager
def show_notes() -> Iterator[None]:
    """Send the library's notes to stderr, with a progress bar if that is a terminal."""
    log, handler = logging.getLogger("harness"), _Notes()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    token = progress.enabled.set(sys.stderr is not None and sys.stderr.isatty())
    try:
        yield
    finally:
        progress.enabled.reset(token)
        log.removeHandler(handler)
