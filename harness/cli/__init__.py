"""The command line. Commands import what they need when they run, so that start-up is quick."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated

import typer

from harness import __version__
from harness.cli import baseline, compare, db, demo, export, history, run, score, testset
from harness.cli.command import command, group
from harness.cli.options import Db, leading_db
from harness.views.terminal.screen import say

app = group(
    "Did the speech recognizer get worse, where, and may we ship it?\n\n"
    "Exit codes: 0 done or passed, 1 regressed, 2 bad input or other failure, 3 inconclusive."
)


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"asr-harness {__version__}")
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
    # Scoring makes millions of objects and next to no cycles, so collecting only costs time.
    gc.disable()
    atexit.register(gc.freeze)  # Python would still collect once more as it ends.
    # The matrices are small: starting threads for them takes longer than multiplying.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    app(prog_name="asr-harness")
