"""`testset`: references with their metadata, language and normalizer."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from harness.cli.command import command, group
from harness.cli.confirm import confirm
from harness.cli.options import Cores, Db, FileOptions, Json, Scoring, Yes, open_project
from harness.transcripts.errors import first_few, plural
from harness.transcripts.wording import day_and_time
from harness.views.terminal.screen import details, print_json, say, table

if TYPE_CHECKING:
    from harness.transcripts.records import TestSetRecord

app = group("Register and maintain test sets.")
Name = Annotated[str, Argument(metavar="NAME")]


@command(app)
def add(
    name: Name,
    reference: Annotated[str, Argument(metavar="REF", help="A file, a folder or -.")],
    scoring: Scoring,
    reading: FileOptions,
    cores: Cores,
    db: Db = None,
    json: Json = False,
) -> None:
    """Register references. The first test set creates the database.

    Example:
      asr-harness testset add calls reference.jsonl --language en --keywords terms.txt
    """
    record = open_project(db).testsets.add(name, reading.source(reference), **scoring.options())
    print_json(record.to_dict()) if json else _show(record)


@command(app)
def update(
    name: Name,
    scoring: Scoring,
    reading: FileOptions,
    cores: Cores,
    reference: Annotated[str | None, Argument(metavar="[REF]", help="New references.")] = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Store a new version, and rescore the runs from their raw text.

    Example:
      asr-harness testset update calls corrected.jsonl
      asr-harness testset update calls --normalizer verbatim
    """
    from harness.views.terminal.records import rate_cells

    source = None if reference is None else reading.source(reference)
    metadata = None if source else reading.metadata
    result = open_project(db).testsets.update(name, source, metadata, **scoring.options())
    if json:
        print_json(result.to_dict())
        return
    _show(result.testset)
    say("", f"Changed: {'; '.join(result.changes)}." if result.changes else "Nothing changed.")
    if result.runs:
        rows = [
            (m.after.model, *rate_cells(m.before), *rate_cells(m.after), "; ".join(m.after.marks))
            for m in result.runs
        ]
        say("", f"Rescored {plural(len(rows), 'run')}:")
        table(("model", "before", "", "after", "", ""), rows, "lrlr", indent=2)
    if any(moved.after.lacking for moved in result.runs):
        say("", "Supply the outputs for the new ids with `asr-harness run add --append`.")


@command(app, "list")
def list_all(db: Db = None, json: Json = False) -> None:
    """List the test sets.

    Example:
      asr-harness testset list --json
    """
    records = open_project(db).testsets.list()
    if json:
        print_json([record.to_dict() for record in records])
        return
    table(
        ("name", "version", "utterances", "N", "runs", "baseline", "signature"),
        (
            (
                *(r.name, r.version, f"{r.utterances:,}", f"{r.reference_words:,}", r.runs),
                *(r.baseline or "", r.signature),
            )
            for r in records
        ),
        "lrrrr",
    )


@command(app)
def show(name: Name, db: Db = None, json: Json = False) -> None:
    """Describe a test set and its earlier versions.

    Example:
      asr-harness testset show calls
    """
    *earlier, latest = open_project(db).testsets.versions(name)
    if json:
        print_json(latest.to_dict() | {"earlier_versions": [each.to_dict() for each in earlier]})
        return
    _show(latest)
    if earlier:
        say("", "Earlier versions")
        rows = [
            (r.version, day_and_time(r.created), f"{r.utterances:,}", r.source, r.signature)
            for r in earlier
        ]
        table(("", "stored", "utterances", "from", "signature"), rows, "rlr", indent=2)


@command(app)
def audit(
    name: Name,
    top: Annotated[int, Option(min=1, metavar="N", help="How many places to list.")] = 20,
    db: Db = None,
    json: Json = False,
) -> None:
    """List the places where the reference may be wrong. It changes nothing.

    Example:
      asr-harness testset audit calls --top 50
    """
    from harness.views.terminal.audit import show_audit

    found = open_project(db).testsets.audit(name, top)
    print_json(found.to_dict()) if json else show_audit(found)


@command(app)
def remove(name: Name, yes: Yes = False, db: Db = None, json: Json = False) -> None:
    """Remove a test set with its versions, runs and baselines.

    Example:
      asr-harness testset remove calls --yes
    """
    project = open_project(db)
    record = project.testsets.show(name)
    models = project.runs.models(name)
    runs = plural(len(models), "run") + (f" ({first_few(models)})" if models else "")
    confirm(
        f"Removing test set {name!r} also removes its {plural(record.version, 'version')}, "
        f"its {runs} and its record of baselines.",
        yes,
    )
    project.testsets.remove(name)
    print_json({"removed": name, "runs": models}) if json else say(f"Removed {name} and {runs}.")


def _show(record: "TestSetRecord") -> None:
    say(f"{record.name}, version {record.version}")
    details(
        {
            "from": f"{record.source}, {day_and_time(record.created)}",
            "utterances": f"{record.utterances:,}",
            "N": f"{record.reference_words:,}",
            "fields": ", ".join(record.fields),
            "signature": record.signature,
            "measures": ", ".join(record.measures),
            "runs": record.runs or None,
            "baseline": record.baseline,
        },
        indent=2,
    )
