"""`baseline`: the model in production."""

from typing import Annotated

from typer import Argument, Option

from harness import views
from harness.cli.command import command, group
from harness.cli.options import Db, Json, TestSets, open_project

app = group("Record which model is in production.")


@command(app, "set")
def set_baseline(
    model: Annotated[str, Argument(metavar="MODEL")],
    testsets: TestSets = None,
    reason: Annotated[str, Option(metavar="TEXT", help="Kept in the audit trail.")] = "",
    db: Db = None,
    json: Json = False,
) -> None:
    """Make a model the baseline of all its test sets, or of those named.

    Example:
      asr-harness baseline set v12 --reason "released on 3 March"
    """
    trail = open_project(db).baselines.set(model, testsets or (), reason)
    views.print_json([each.to_dict() for each in trail]) if json else views.show_baselines(trail)


@command(app)
def show(testsets: TestSets = None, db: Db = None, json: Json = False) -> None:
    """Show the baselines in force, and all before them.

    Example:
      asr-harness baseline show --testset calls
    """
    trail = open_project(db).baselines.show(testsets or ())
    views.print_json([each.to_dict() for each in trail]) if json else views.show_baselines(trail)
