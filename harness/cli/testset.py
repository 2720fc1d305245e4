"""`testset`: references with their metadata, language and normalizer."""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from harness import views
from harness.cli.command import command, group
from harness.cli.confirm import confirm
from harness.cli.options import AudioRoot, Cores, Db, FileOptions, Json, Scoring, Yes, open_project
from harness.transcripts.errors import HarnessError, first_few, plural

app = group("Register and maintain test sets.")
Name = Annotated[str, Argument(metavar="NAME")]


@command(app)
def add(
    name: Name,
    reference: Annotated[str, Argument(metavar="REF", help="A file, a folder or -.")],
    scoring: Scoring,
    reading: FileOptions,
    cores: Cores,
    audio_root: AudioRoot = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Register references. The first test set creates the database.

    Example:
      asr-harness testset add calls reference.jsonl --language en --keywords terms.txt
    """
    source = reading.source(reference)
    record = open_project(db).testsets.add(name, source, audio_root=audio_root, **scoring.options())
    views.print_json(record.to_dict()) if json else views.show_testset(record)


@command(app)
def update(
    name: Name,
    scoring: Scoring,
    reading: FileOptions,
    cores: Cores,
    reference: Annotated[str | None, Argument(metavar="[REF]", help="New references.")] = None,
    patch: Annotated[
        str | None, Option(metavar="FILE", help="Change only the rows that this file names.")
    ] = None,
    remove_fields: Annotated[
        list[str] | None, Option("--remove-field", metavar="FIELD", help="Repeatable.")
    ] = None,
    audio_root: AudioRoot = None,
    yes: Yes = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Store a new version, and rescore the runs from their raw text.

    Example:
      asr-harness testset update calls corrected.jsonl
      asr-harness testset update calls --patch corrections.jsonl
      asr-harness testset update calls --normalizer verbatim
    """
    if reading.uem and reference is None:
        raise HarnessError("--uem chooses from the whole references. Give their file with it.")
    source = None if reference is None else reading.source(reference)
    result = open_project(db).testsets.update(
        name,
        source,
        None if source else reading.metadata,
        patch=None if patch is None else reading.source(patch),
        remove_fields=remove_fields or (),
        audio_root=audio_root,
        yes=partial(confirm, yes),
        **scoring.options(),
    )
    views.print_json(result.to_dict()) if json else views.show_update(result)


@command(app)
def restore(
    name: Name,
    version: Annotated[int, Argument(metavar="VERSION")],
    cores: Cores,
    db: Db = None,
    json: Json = False,
) -> None:
    """Bring an earlier version back as a new one, and rescore the runs.

    Example:
      asr-harness testset restore calls 2
    """
    result = open_project(db).testsets.restore(name, version)
    views.print_json(result.to_dict()) if json else views.show_update(result)


@command(app, "list")
def list_all(db: Db = None, json: Json = False) -> None:
    """List the test sets.

    Example:
      asr-harness testset list --json
    """
    records = open_project(db).testsets.list()
    views.print_json([each.to_dict() for each in records]) if json else views.show_testsets(records)


@command(app)
def show(name: Name, db: Db = None, json: Json = False) -> None:
    """Describe a test set and what each of its versions changed.

    Example:
      asr-harness testset show calls
    """
    *earlier, latest = open_project(db).testsets.versions(name)
    data = latest.to_dict() | {"earlier_versions": [each.to_dict() for each in earlier]}
    views.print_json(data) if json else views.show_testset(latest, earlier)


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
    found = open_project(db).testsets.audit(name, top)
    views.print_json(found.to_dict()) if json else views.show_audit(found)


@command(app)
def review(
    name: Name,
    out: Annotated[str, Option("--out", "-o", metavar="FILE", help="The HTML file to write.")],
    top: Annotated[int, Option(min=1, metavar="N", help="How many passages to show.")] = 200,
    no_audio: Annotated[bool, Option("--no-audio", help="Leave the clips out.")] = False,
    audio_root: AudioRoot = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Write a page on which to listen to suspected references and correct them.

    Example:
      asr-harness testset review calls --out review.html
    """
    count = open_project(db).review(name, out, top, audio=not no_audio, audio_root=audio_root)
    if json:
        views.print_json({"review": out, "passages": count})
    else:
        views.say(f"{plural(count, 'passage')} to review: {out}")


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
        yes,
        f"Removing test set {name!r} also removes its {plural(record.version, 'version')}, "
        f"its {runs} and its record of baselines.",
    )
    project.testsets.remove(name)
    views.print_json({"removed": name, "runs": models}) if json else views.say(
        f"Removed {name} and {runs}."
    )
