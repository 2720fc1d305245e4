"""The command line. Each command is one call of the library, whose result a view shows."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Annotated, Any, cast

import typer
from typer.core import TyperGroup

from harness import __version__, views
from harness.cli.catalog import Catalog
from harness.cli.command import FAILURE, INTERRUPTED, group
from harness.cli.options import DB_HELP, leading_db
from harness.transcripts.wording import masked, printable
from harness.views.destination import remove_report


class Program(TyperGroup):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.commands = cast(Any, Catalog())

    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        """Leave no result of a gate that failed to run, not even where its options were wrong."""
        try:
            return super().main(args, *more, **options)
        except SystemExit as end:
            if end.code in (FAILURE, INTERRUPTED):
                _remove_gate_results(sys.argv[1:] if args is None else args)
            raise

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except typer.TyperException as error:  # A usage error repeats what was typed.
            error.message = "\n".join(map(printable, masked(error.message).split("\n")))
            raise


def _remove_gate_results(args: Sequence[str]) -> None:
    words = [part for word in args for part in word.split("=", word.startswith("--"))]
    for flag, path in pairwise(words):
        if (
            "gate" in words
            and "exec" not in words
            and flag in ("--junit", "--markdown", "--report")
        ):
            with suppress(OSError):
                remove_report(path)


app = group(
    "Did the speech recognizer get worse, where, and may we ship it?\n\n"
    "Exit codes: 0 done or passed, 1 regressed, 2 bad input or other failure, 3 inconclusive.",
    Program,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        views.say(f"asr-harness {__version__}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    db: Annotated[list[str] | None, typer.Option(metavar="PATH_OR_URL", help=DB_HELP)] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    leading_db.set(db or [])


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # The matrices are small: starting threads for them takes longer than multiplying.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    app(prog_name="asr-harness")
