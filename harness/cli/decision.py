"""`decision`: what the gate decided, and who accepted a failure."""

from typing import Annotated

from typer import Argument, Option

from harness import views
from harness.cli.command import command, group
from harness.cli.comparing import Where
from harness.cli.options import Db, Json, TestSets, open_project

app = group("List recorded decisions, and waive a verdict.")


@command(app, "list")
def list_all(
    model: Annotated[str | None, Argument(metavar="[MODEL]")] = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """List what `gate --record` and `decision waive` have stored, oldest first.

    Example:
      asr-harness decision list v12
    """
    records = open_project(db).decisions.list(model)
    views.print_json([each.to_dict() for each in records]) if json else views.show_recorded(records)


@command(app)
def waive(
    model: Annotated[str, Argument(metavar="MODEL")],
    reason: Annotated[str, Option(metavar="TEXT", help="Why it may ship all the same.")],
    baseline: Annotated[str | None, Option(metavar="MODEL", help="As for gate.")] = None,
    testsets: TestSets = None,
    policy: Annotated[str | None, Option(metavar="FILE", help="As for gate.")] = None,
    unit: Annotated[str | None, Option(metavar="FIELD", help="As for gate.")] = None,
    where: Where = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Accept a regressed or inconclusive verdict: the last recorded one, or else today's.

    Another run, baseline, test set version or policy voids the waiver.

    Example:
      asr-harness decision waive v13 --reason "slower calls are accepted for the new language"
    """
    record = open_project(db).decisions.waive(
        model, reason, baseline, testsets=testsets or (), policy=policy, unit=unit, where=where
    )
    views.print_json(record.to_dict()) if json else views.show_recorded([record])
