"""All that is printed goes through here, so users' text cannot steer the terminal."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import typer

from harness.wording import printable


def say(*lines: str, colour: str | None = None) -> None:
    """Print each argument as one line of the result."""
    text = "\n".join(map(printable, lines))
    typer.echo(typer.style(text, fg=colour, bold=True) if colour else text)


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_json(data: Any) -> None:
    text = json.dumps(data, indent=2, ensure_ascii=True, allow_nan=False)
    typer.echo(text)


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
