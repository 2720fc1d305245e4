"""Saying that only some utterances were counted."""

from harness.comparison.where import Where
from harness.views.terminal.screen import say


def narrowing(where: Where | None) -> list[str]:
    """Return the sentence that says which utterances count, if not all do."""
    return [f"Only the utterances with {where} are counted."] if where else []


def show_where(where: Where | None) -> None:
    say(*narrowing(where))
