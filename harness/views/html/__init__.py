"""The HTML report."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Page:
    """What a report holds."""

    text: bool = True
    """Whether any word of a transcript may appear."""
    utterances: int | None = None
    """How many to show for each test set. By default, as many as keep the file small."""
    command: Sequence[str] = ()
    """The words of the command that reproduces it."""
