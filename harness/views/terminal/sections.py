"""Titled tables whose cells are cut to fit."""

from collections.abc import Sequence

from harness.transcripts.wording import printable
from harness.views.terminal.screen import say, table, width


def section(
    title: str,
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    align: str,
    otherwise: str = "",
) -> None:
    if rows:
        say("", title)
        table(header, rows, align, indent=2)
    elif otherwise:
        say("", otherwise)


def clip(text: str, cells: int) -> str:
    text = printable(" ".join(text.split()))
    if width(text) <= cells:
        return text
    text = text[:cells]
    while width(text) > cells - 3:
        text = text[:-1]
    return text + "..."


def some_ids(ids: Sequence[str], cells: int) -> str:
    """As many as fit, and at least one. An id is never cut: it is there to be looked up."""
    count = min(3, len(ids))
    while count > 1 and width(printable(", ".join(ids[:count]))) > cells:
        count -= 1
    return ", ".join(ids[:count])
