"""What the user said about an input."""

import os
from dataclasses import dataclass
from enum import Enum


@dataclass(frozen=True)
class Source:
    path: str | os.PathLike[str]
    """A file, a folder, or "-" for standard input."""
    format: str | None = None
    id_field: str | None = None
    text_field: str | None = None
    encoding: str = "utf-8"
    metadata: str | os.PathLike[str] | None = None
    """A table of more fields, joined by id."""
    uem: str | os.PathLike[str] | None = None
    """For references, a UEM file that limits the time that is scored."""

    @property
    def name(self) -> str:
        """The path as the user gave it, for messages."""
        return "standard input" if self.path == "-" else os.fspath(self.path)


class Side(Enum):
    REFERENCE = "--"
    HYPOTHESIS = "--hyp-"

    def flag(self, option: str) -> str:
        return self.value + option
