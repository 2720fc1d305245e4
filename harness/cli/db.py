"""`db`: looking after the database."""

from typing import Annotated

from typer import Argument

from harness import views
from harness.cli.command import command, group
from harness.cli.options import Db, Json, open_project
from harness.transcripts.errors import HarnessError, plural

app = group("Check, rescore or copy the database.")


@command(app)
def check(db: Db = None, json: Json = False) -> None:
    """Verify the database, and recompute every score from raw text. Exits 2 if any differs.

    Example:
      asr-harness db check
    """
    project = open_project(db)
    found = project.db.check()
    if json:
        views.print_json({"ok": not found.problems, **vars(found)})
    else:
        checked = f"{plural(found.testsets, 'test set')} and {plural(found.runs, 'run')}"
        views.say(*found.problems or [f"OK: {checked} are sound."])
        if found.outdated:
            views.say(
                f"Out of date: {plural(found.outdated, 'score')}. Run `asr-harness db rescore`."
            )
    if found.problems:
        raise HarnessError(
            f"database {project.name} has {plural(len(found.problems), 'problem')}. If its raw "
            "text is right, `asr-harness db rescore` mends the scores; else restore it from a copy."
        )


@command(app)
def rescore(db: Db = None, json: Json = False) -> None:
    """Score every run from raw text again, and store the scores.

    Example:
      asr-harness db rescore
    """
    count = open_project(db).db.rescore()
    views.print_json({"rescored": count}) if json else views.say(
        f"Rescored {plural(count, 'run')}."
    )


@command(app)
def copy(
    target: Annotated[str, Argument(metavar="PATH_OR_URL", help="A new or empty database.")],
    db: Db = None,
    json: Json = False,
) -> None:
    """Copy the whole project, between SQLite and PostgreSQL either way.

    Example:
      asr-harness db copy postgresql://asr@localhost/asr
    """
    name = open_project(db).db.copy(target)
    views.print_json({"copied_to": name}) if json else views.say(f"Copied the project to {name}.")
