"""`run`: one model's output on one test set."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from harness import views
from harness.cli.command import command, group
from harness.cli.confirm import confirm
from harness.cli.options import (
    AudioRoot,
    Cores,
    Db,
    FileOptions,
    Json,
    Measures,
    OneTestSet,
    Pairing,
    ProcessingTime,
    TestSet,
    Yes,
    open_project,
)
from harness.transcripts.errors import HarnessError, plural
from harness.transcripts.wording import day_and_time, key_values, percent, span

if TYPE_CHECKING:
    from harness.transcripts.records import RunRecord

app = group("Register and inspect runs.")
Model = Annotated[str, Argument(metavar="MODEL")]


@dataclass
class About:
    notes: Annotated[str | None, Option("--notes", "--note", metavar="TEXT", help="Free.")] = None
    meta: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="Such as commit=4f2a. Repeatable.")
    ] = None
    trained_on: Annotated[
        bool, Option("--trained-on", help="The model saw this test set in training.")
    ] = False
    time: Annotated[
        str | None, Option(metavar="ISO_8601", help="When it ran. Default: now. UTC unless said.")
    ] = None

    def pairs(self) -> dict[str, str]:
        for entry in self.meta or ():
            if "=" not in entry or entry.startswith("="):
                raise HarnessError(f"--meta {entry!r} is not KEY=VALUE. Write it as commit=4f2a.")
        return dict(entry.split("=", 1) for entry in self.meta or ())

    def when(self) -> datetime | None:
        try:
            time = None if self.time is None else datetime.fromisoformat(self.time)
        except ValueError:
            raise HarnessError(
                f"--time {self.time!r} is no date. Write 2026-03-01T14:30."
            ) from None
        return time and time.replace(tzinfo=time.tzinfo or UTC)


@command(app)
def add(
    model: Model,
    hypotheses: Annotated[str, Argument(metavar="HYP", help="A file, a folder or -.")],
    testset: TestSet,
    reading: FileOptions,
    pairing: Pairing,
    about: About,
    cores: Cores,
    overwrite: Annotated[bool, Option("--replace", help="Overwrite the model's run.")] = False,
    append: Annotated[bool, Option("--append", help="Add outputs for ids without one.")] = False,
    processing_time: ProcessingTime = None,
    measures: Measures = None,
    yes: Yes = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Score a model's output and store it.

    Example:
      asr-harness run add v13 output.jsonl --testset calls --meta commit=4f2a
    """
    if reading.uem:
        raise HarnessError("--uem belongs to the references. Give it to `testset add` or `update`.")
    source = replace(
        reading.source(hypotheses),
        format=pairing.hyp_format or reading.format,
        id_field=pairing.hyp_id_field or reading.id_field,
        text_field=pairing.hyp_text_field or reading.text_field,
        encoding=pairing.hyp_encoding or reading.encoding,
    )
    record = open_project(db).runs.add(
        model,
        source,
        testset,
        missing=pairing.missing,
        extra=pairing.extra,
        replace=overwrite,
        append=append,
        notes=about.notes,
        meta=about.pairs(),
        trained_on=about.trained_on,
        time=about.when(),
        processing_time=processing_time,
        measures=measures or (),
        yes=partial(confirm, yes),
    )
    _show_added(record, json)


@command(app, "exec")
def execute(
    model: Model,
    words: Annotated[
        list[str], Argument(metavar="-- COMMAND...", help="With {audio} or {manifest} in it.")
    ],
    testset: TestSet,
    about: About,
    parallel: Annotated[int, Option(min=1, metavar="N", help="Commands to run at once.")] = 1,
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="How long one command may take.")
    ] = None,
    audio_root: AudioRoot = None,
    overwrite: Annotated[bool, Option("--replace", help="Overwrite the model's run.")] = False,
    measures: Measures = None,
    yes: Yes = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Run a model over a test set's audio, and store what it prints.

    Example:
      asr-harness run exec v13 --testset calls --parallel 4 -- python transcribe.py {audio}
    """
    record = open_project(db).runs.exec(
        model,
        testset,
        words,
        audio_root=audio_root,
        parallel=parallel,
        timeout=timeout,
        replace=overwrite,
        notes=about.notes,
        meta=about.pairs(),
        trained_on=about.trained_on,
        time=about.when(),
        measures=measures or (),
        yes=partial(confirm, yes),
    )
    _show_added(record, json)


def _show_added(record: "RunRecord", json: bool) -> None:
    if json:
        views.print_json(record.to_dict())
        return
    views.say(_title(record))
    if record.score:
        views.show_score(record.score)


@command(app, "list")
def list_all(
    model: Annotated[str | None, Argument(metavar="[MODEL]")] = None,
    testset: OneTestSet = None,
    measures: Measures = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """List the runs, oldest first.

    Example:
      asr-harness run list --testset calls
    """
    records = open_project(db).runs.list(model, testset, measures or ())
    views.print_json([record.to_dict() for record in records]) if json else views.show_runs(records)


@command(app)
def show(
    model: Model,
    testset: OneTestSet = None,
    measures: Measures = None,
    align: Annotated[bool, Option("--align", help="Show the worst alignments.")] = False,
    top: Annotated[int, Option(min=1, metavar="N", help="How many alignments.")] = 20,
    db: Db = None,
    json: Json = False,
) -> None:
    """Show a model's scores, with their intervals and the diagnosis.

    Example:
      asr-harness run show v13 --testset calls --measure all
    """
    runs, results = open_project(db).runs, []
    for number, record in enumerate(runs.list(model, testset)):
        found = runs.show(model, record.testset, measures or ()) if record.score else None
        if json:
            results.append(record.to_dict() | (found.to_dict() if found else {}))
            continue
        views.say(*[""] * bool(number), _title(record))
        added = f"{day_and_time(record.created)} from {record.source}"
        meta = key_values(record.meta)
        views.details({"added": added, "notes": record.notes, "meta": meta}, indent=2)
        if found:
            interval = f"  (95% interval by {found.unit}: {span(found.interval, percent)})"
            views.show_score(found.side.score, found.side.analysis, interval)
            views.show_diagnosis(found.diagnosis)
            views.show_alignments(found.side.run, found.side.run.worst_first(top) if align else ())
    if json:
        views.print_json(results if testset is None else results[0])


@command(app)
def remove(
    model: Model, testset: OneTestSet = None, yes: Yes = False, db: Db = None, json: Json = False
) -> None:
    """Remove one run of a model, or all of them.

    Example:
      asr-harness run remove v13 --testset calls --yes
    """
    project = open_project(db)
    records = project.runs.list(model, testset)
    names = [record.testset for record in records]
    what = f"{plural(len(names), 'run')} of {model!r} (on {', '.join(names)})"
    served = ", ".join(record.testset for record in records if record.is_baseline)
    orphaned = f" It is the baseline of {served}, which will have none." if served else ""
    confirm(yes, f"This removes {what}, raw text and scores.{orphaned}")
    project.runs.remove(model, testset)
    views.print_json({"removed": model, "testsets": names}) if json else views.say(
        f"Removed {what}."
    )


def _title(record: "RunRecord") -> str:
    marks = ["not comparable"] * (record.score is None) + record.marks
    return f"{record.model} on {record.testset}" + (f" ({'; '.join(marks)})" if marks else "")
