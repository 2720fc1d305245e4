"""`history`: models by test sets over time, and the leaderboard."""

from dataclasses import dataclass
from typing import Annotated, Any

from typer import Option

import harness.measures
from harness import comparison, views
from harness.cli.comparing import By, Unit, Where
from harness.cli.options import Db, Json, Measures, TestSets, open_project
from harness.transcripts.errors import HarnessError

_NO_MATCH = "No run matches the filters. `asr-harness run list` shows all runs."


@dataclass
class Filters:
    last: Annotated[
        int | None, Option(min=1, metavar="N", help="Only each test set's latest N runs.")
    ] = None
    since: Annotated[
        str | None, Option(metavar="DATE", help="Only runs from this day on, as 2026-03-01.")
    ] = None
    models: Annotated[
        list[str] | None,
        Option("--model", metavar="GLOB", help="Only models such as 'nightly-*'. Repeatable."),
    ] = None
    meta: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="Only runs with this. Repeatable.")
    ] = None
    where: Where = None

    @property
    def choose_runs(self) -> bool:
        return bool(self.since or self.models or self.meta)

    def arguments(self) -> dict[str, Any]:
        meta: dict[str, list[str]] = {}
        for entry in self.meta or ():
            key, equals, value = entry.partition("=")
            if not equals:
                raise HarnessError(f"--meta {entry!r} is not KEY=VALUE. Write it as branch=main.")
            meta.setdefault(key, []).append(value)
        return vars(self) | {"models": self.models or (), "meta": meta}


def history(
    filters: Filters,
    testsets: TestSets = None,
    measures: Measures = None,
    leaderboard: Annotated[
        bool, Option("--leaderboard", help="Rank the models by their average WER.")
    ] = False,
    by: By = None,
    unit: Unit = None,
    csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Show every run over time, with lasting steps, spikes, drift and events.

    Example:
      asr-harness history --model 'nightly-*' --last 30
      asr-harness history --leaderboard --by accent
    """
    if csv and json:
        raise HarnessError("--csv and --json exclude each other. Choose one.")
    if csv and by:
        raise HarnessError("the tables of --by do not fit in the CSV. Use --json.")
    project, chosen = open_project(db), (testsets or (), measures or ())
    where = comparison.Where.parse(filters.where)
    if leaderboard or by:
        board = project.leaderboard(*chosen, by=by or (), unit=unit, **filters.arguments())
        if json:
            views.print_json(board.to_dict() | where.to_dict())
        elif csv:
            views.leaderboard_csv(board, where)
        elif filters.choose_runs and not board.standings:
            views.say(_NO_MATCH)
        else:
            views.show_leaderboard(board, harness.measures.select(measures or ()), where)
        return
    entries = project.history(*chosen, unit=unit, **filters.arguments())
    if json:
        views.print_json([each.to_dict() | where.to_dict() for each in entries])
    elif csv:
        views.history_csv(entries, where)
    elif filters.choose_runs and not entries:
        views.say(_NO_MATCH)
    else:
        views.show_history(entries, where)
