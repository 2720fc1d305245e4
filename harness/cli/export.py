"""`export`: stored text and results, in formats that read back with the same score."""

import sys
from dataclasses import dataclass
from typing import Annotated

from typer import Argument, Option

from harness import formats, views
from harness.cli.command import command, group
from harness.cli.options import Db, TestSet, open_project
from harness.transcripts.wording import printable
from harness.views.destination import check_destination, write_atomically

app = group("Write stored text and results as JSON, CSV, TSV or trn.")
Model = Annotated[str, Argument(metavar="MODEL")]


@dataclass
class Destination:
    out: Annotated[
        str | None, Option("--out", "-o", metavar="FILE", help="Default: standard output.")
    ] = None
    format: Annotated[
        str | None,
        Option(metavar="NAME", help="jsonl, json, csv, tsv or trn. Default: by the name."),
    ] = None
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a file that exists.")] = False
    db: Db = None

    def export(self, testset: str, model: str | None = None, results: bool = False) -> None:
        project = open_project(self.db)
        if self.out is None or self.out == "-":
            text = project.export(testset, model, results, self.format or "jsonl")
            # A pipe gets the data exactly; a terminal must not be steered by it.
            views.write(
                "\n".join(map(printable, text.split("\n"))) if sys.stdout.isatty() else text
            )
            return
        check_destination(self.out, overwrite=self.overwrite)
        chosen = formats.export_format(self.out, self.format)
        write_atomically(self.out, project.export(testset, model, results, chosen))
        views.note(f"wrote {self.out} as {chosen}")


@command(app)
def testset(name: Annotated[str, Argument(metavar="NAME")], to: Destination) -> None:
    """Write a test set's references and metadata.

    Example:
      asr-harness export testset calls --out calls.csv
    """
    to.export(name)


@command(app)
def run(model: Model, testset: TestSet, to: Destination) -> None:
    """Write a run's raw output.

    Example:
      asr-harness export run v13 --testset calls --out v13.trn
    """
    to.export(testset, model)


@command(app)
def results(model: Model, testset: TestSet, to: Destination) -> None:
    """Write reference, output and counts for each utterance.

    Example:
      asr-harness export results v13 --testset calls --out results.csv
    """
    to.export(testset, model, results=True)
