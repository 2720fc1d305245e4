"""`history`: models by test sets over time, and the leaderboard."""

from typing import Annotated

from typer import Option

from harness.cli.options import Db, Json, Measures, TestSets, open_project
from harness.transcripts.errors import HarnessError
from harness.views.terminal.screen import print_json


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
    from harness.views.terminal import history as show_history

    if csv and json:
        raise HarnessError("--csv and --json exclude each other. Choose one.")
    project = open_project(db)
    if leaderboard:
        board = project.leaderboard(testsets or (), measures or ())
        show = show_history.leaderboard_csv if csv else show_history.leaderboard_table
        print_json(board.to_dict()) if json else show(board)
    else:
        steps = project.history(testsets or (), measures or ())
        show_steps = show_history.history_csv if csv else show_history.history_table
        print_json([step.to_dict() for step in steps]) if json else show_steps(steps)
