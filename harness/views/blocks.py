"""The view model: the few shapes in which every result is told.

`results/` words each sentence and number once, as blocks. The terminal, Markdown, JUnit and HTML
only lay blocks out.
"""

from collections.abc import Sequence
from dataclasses import dataclass


class Quote(str):
    """Words from a transcript. An output may cut them to fit."""


Cell = str | tuple[str, ...]
"""A text, or its pieces where some are quotes."""

Topic = tuple[str, ...]
"""What utterances can be examples of, such as `("failure", "empty")` or `("edit", said, heard)`."""


@dataclass(frozen=True)
class Heading:
    text: str
    tone: str = ""
    """A verdict, which gives it its colour."""


@dataclass(frozen=True)
class TableRow:
    cells: Sequence[Cell]
    topic: Topic = ()
    """A page links the row to utterances that show this."""
    examples: Cell = ""
    """What the terminal, which has no links, names instead."""
    tone: str = ""
    remark: str = ""
    """What a page adds under the row's name."""
    bar: tuple[float, float, float] | None = None
    """An interval's ends and the estimate, which a page draws."""


@dataclass(frozen=True)
class TableBlock:
    """No output shows a table without rows."""

    title: str
    header: Sequence[str]
    rows: Sequence[TableRow]
    align: str = ""
    """`l` or `r` for each column; the default is `l`."""
    first: int | None = None
    """How many rows matter most. A page folds the others, and the other outputs leave them out."""
    note: str = ""
    """What its terms mean. Only a page has room for it."""

    @property
    def numeric(self) -> list[bool]:
        return [side == "r" for side in self.align.ljust(len(self.header))]

    @property
    def filled(self) -> list[int]:
        """The positions of the columns that hold anything, after the first."""
        columns = range(1, len(self.header))
        return [n for n in columns if any(row.cells[n] for row in self.rows)]


Block = str | list[str] | Heading | TableBlock
"""A string is a paragraph, and a list holds the items of a list."""


def pieces(cell: Cell) -> tuple[str, ...]:
    return (cell,) if isinstance(cell, str) else cell


def part_topic(field: str, value: object) -> Topic:
    return "part", field, str(value)


def some_ids(ids: Sequence[str]) -> str:
    """Return as many ids as fit a column. None is cut, since it is there to be looked up."""
    count = min(3, len(ids))
    while count > 1 and len(", ".join(ids[:count])) > 30:
        count -= 1
    return ", ".join(ids[:count])
