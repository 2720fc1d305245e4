"""`decision`: what the gate decided, and who accepted a failure."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from harness import views
from harness.cli.command import command, group
from harness.cli.comparing import Where
from harness.cli.options import Db, Json, TestSets, open_project
from harness.transcripts.wording import day_and_time, percent

if TYPE_CHECKING:
    from harness.transcripts.records import DecisionRecord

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
    views.print_json([record.to_dict() for record in records]) if json else _show(records)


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
    views.print_json(record.to_dict()) if json else _show([record])


def _show(records: "Sequence[DecisionRecord]") -> None:
    if not records:
        views.say("There is no decision. Record one with `asr-harness gate MODEL --record`.")
    for number, record in enumerate(records):
        when = f"{day_and_time(record.created)} by {record.user}"
        views.say(*[""] * bool(number), f"{record.model}: {record.label}, {when}")
        facts = {"reason": record.reason, "gate": record.summary, "notes": " ".join(record.notes)}
        views.details(dict(facts), indent=2)
        rows = [
            (
                *(each.name, each.version, each.verdict, each.baseline_model),
                *(percent(_headline(side)) for side in (each.baseline, each.candidate)),
            )
            for each in record.testsets
        ]
        header = "test set", "version", "verdict", "baseline", "its rate", "candidate's"
        views.table(header, rows, "lrllrr", indent=2)


def _headline(score: dict[str, Any]) -> Any:
    return score["measures"]["der"] if score["rate"] == "der" else score["wer"]
