"""The command line. Each command is one call of the library, whose result a view shows."""

import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated, Any

import typer

from harness import __version__, views
from harness.cli import baseline, compare, db, demo, export, history, run, score, testset
from harness.cli.command import FAILURE, INTERRUPTED, Group, command, group, refuse_repeats
from harness.cli.options import Db, leading_db


class Program(Group):
    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        """Leave no result of a gate that failed to run, not even where its options were wrong."""
        try:
            return super().main(args, *more, **options)
        except SystemExit as end:
            if end.code in (FAILURE, INTERRUPTED):
                compare.remove_results(sys.argv[1:] if args is None else args)
            raise

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        refuse_repeats(self, ctx, args)
        return super().parse_args(ctx, args)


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
    db: Db = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    leading_db.set(db)


for function in (
    demo.demo,
    score.score,
    score.normalize,
    compare.compare,
    compare.gate,
    compare.report,
    history.history,
):
    command(app)(function)
for module in (testset, run, baseline, export, db):
    app.add_typer(module.app, name=module.__name__.rpartition(".")[2])


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # The matrices are small: starting threads for them takes longer than multiplying.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    app(prog_name="asr-harness")
