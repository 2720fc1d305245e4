"""Stored text and results as the text of a file."""

import logging
from dataclasses import replace

from harness.errors import plural
from harness.formats import export_text
from harness.scoring.run import Run
from harness.transcript import PROCESSING_TIME, Value


def run_text(run: Run, format: str) -> str:
    _say_absent(run)
    return export_text(replace(run.outputs, ids=run.references.ids), format)


def results_text(run: Run, format: str) -> str:
    _say_absent(run)
    tally = run.tally
    counts: dict[str, list[Value]] = {name: [*column] for name, column in vars(tally).items()}
    counts["errors"] = [*tally.errors]
    counts["wer"] = [tally[row].wer for row in range(len(run.references))]
    # A time among the references is that of some other model.
    known = {name: each for name, each in run.references.fields.items() if name != PROCESSING_TIME}
    fields = run.outputs.fields | known | counts
    return export_text(replace(run.references, fields=fields), format, hypotheses=run.outputs.texts)


def _say_absent(run: Run) -> None:
    if run.absent:
        count = plural(len(run.absent), "missing output")
        logging.getLogger("harness").warning("%s of %s: written as empty", count, run.model)
