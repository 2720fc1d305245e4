"""`history`: models by test sets over time, and the leaderboard."""

from typing import Annotated

from typer import Option

from harness import views
from harness.cli.options import Db, Json, Measures, TestSets, open_project
from harness.transcripts.errors import HarnessError


def history(
    testsets: TestSets = None,
    measures: Measures = None,
    leaderboard: Annotated[
        bool, Option("--leaderboard", help="Rank the models by their average WER.")
    ] = False,
    csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Show every run over time, with its change and any drift.

    Example:
      asr-harness history --measure keyword_recall
      asr-harness history --leaderboard --csv
    """
    if csv and json:
        raise HarnessError("--csv and --json exclude each other. Choose one.")
    project = open_project(db)
    if leaderboard:
        board = project.leaderboard(testsets or (), measures or ())
        show = views.leaderboard_csv if csv else views.show_leaderboard
        views.print_json(board.to_dict()) if json else show(board)
    else:
        entries = project.history(testsets or (), measures or ())
        show_entries = views.history_csv if csv else views.show_history
        views.print_json([each.to_dict() for each in entries]) if json else show_entries(entries)
