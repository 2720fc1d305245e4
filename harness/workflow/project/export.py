"""Stored text and results as the text of a file."""

import logging
from dataclasses import replace

from harness.comparison.analysis import analyze
from harness.formats import export_text
from harness.pairing.outputs import Paired
from harness.scoring.run import Run
from harness.scoring.speakers.turns import MICROSECONDS
from harness.store.database import Database
from harness.store.reader import reading
from harness.store.scores import fit
from harness.transcripts.errors import plural
from harness.transcripts.model import PROCESSING_TIME, SPAN, Transcripts, Value

_SECONDS = "missed_seconds", "false_seconds", "confused_seconds", "speech_seconds"


def run_text(database: Database, model: str, testset: str, format: str) -> str:
    """Return a run's outputs. One that is not comparable is written as it was stored."""
    with reading(database) as store:
        raw = store.outputs(store.run(model, testset))
        references = store.references(store.testset(testset))
    paired, rows = fit(raw, references)
    paired = raw if None in rows else paired
    _say_absent(paired, model)
    ids = references.ids and paired.outputs.ids
    fields = _without(paired.outputs, SPAN)
    return export_text(replace(paired.outputs, ids=ids, fields=fields, ignored=[]), format)


def results_text(run: Run, format: str) -> str:
    _say_absent(run, run.model)
    tally = run.tally
    counts: dict[str, list[Value]] = {name: [*column] for name, column in vars(tally).items()}
    counts["errors"] = [*tally.errors]
    counts["wer"] = [tally[row].wer for row in range(len(run.references))]
    if der := analyze(run).measured.get("der"):  # Without words, it is the only result.
        for name, column in zip(_SECONDS, der.columns, strict=True):
            counts[name] = [time / MICROSECONDS for time in column]
    # A time among the references is that of some other model.
    fields = _without(run.outputs, SPAN) | _without(run.references, PROCESSING_TIME) | counts
    return export_text(replace(run.references, fields=fields), format, hypotheses=run.outputs.texts)


def _without(transcripts: Transcripts, field: str) -> dict[str, list[Value]]:
    return {name: column for name, column in transcripts.fields.items() if name != field}


def _say_absent(run: Run | Paired, model: str) -> None:
    if run.absent:
        count = plural(len(run.absent), "missing output")
        logging.getLogger("harness").warning("%s of %s: written as empty", count, model)
