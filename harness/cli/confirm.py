"""Asking before something is removed."""

import typer

from harness.transcripts.errors import HarnessError
from harness.views.terminal.screen import note


def confirm(consequence: str, yes: bool) -> None:
    note(consequence)
    try:
        if yes or typer.confirm("Remove?", err=True):
            return
    except typer.Abort:  # No terminal, or no answer.
        note("")
    raise HarnessError("nothing was removed. Confirm, or give --yes.")
