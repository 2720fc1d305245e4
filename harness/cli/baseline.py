"""`baseline`: the model in production."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from harness import views
from harness.cli.command import command, group
from harness.cli.options import Db, Json, TestSets, open_project
from harness.transcripts.wording import day_and_time

if TYPE_CHECKING:
    from harness.transcripts.records import BaselineRecord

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
    _show(open_project(db).baselines.set(model, testsets or (), reason), json)


@command(app)
def show(testsets: TestSets = None, db: Db = None, json: Json = False) -> None:
    """Show the baselines in force, and all before them.

    Example:
      asr-harness baseline show --testset calls
    """
    _show(open_project(db).baselines.show(testsets or ()), json)


def _show(records: "Sequence[BaselineRecord]", json: bool) -> None:
    if json:
        views.print_json([record.to_dict() for record in records])
    elif not records:
        views.say("There is no baseline. Record one with `asr-harness baseline set MODEL`.")
    else:
        views.table(
            ("test set", "model", "", "set", "by", "reason"),
            (
                (
                    *(each.testset, each.model or "(none)", "current" if each.current else ""),
                    *(day_and_time(each.created), each.user, each.reason),
                )
                for each in sorted(records, key=lambda record: record.testset)
            ),
        )
