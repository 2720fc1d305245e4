"""Asking before stored data is lost."""

import typer

from harness import views
from harness.transcripts.errors import HarnessError


def confirm(yes: bool, consequence: str) -> bool:
    """Say what will happen, and return `True` if the user agrees. Otherwise raise."""
    views.note(consequence)
    try:
        if yes or typer.confirm("Go ahead?", err=True):
            return True
    except typer.Abort:  # No terminal, or no answer.
        views.note("")
    raise HarnessError("nothing was removed or changed. Confirm, or give --yes.")
