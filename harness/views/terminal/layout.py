"""Blocks as lines of plain text."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from harness.transcripts.wording import masked, printable
from harness.views.blocks import Block, Cell, Heading, Quote, TableBlock, pieces

LINE_WIDTH = 100
_QUOTE_WIDTHS = 85, 64, 50, 40, 32, 24, 16, 12, 8


def lines(blocks: Iterable[Block]) -> Iterator[str]:
    """Yield the lines of the blocks. A blank one precedes each heading, title and paragraph."""
    for block in blocks:
        if isinstance(block, TableBlock):
            if block.rows:
                yield from ("", block.title) if block.title else ()
                yield from (f"  {line}" for line in _table(block))
        elif isinstance(block, list):
            yield from (f"  {item}" for item in block)
        else:
            yield from ("", block.text if isinstance(block, Heading) else block)


def columns(rows: Iterable[Sequence[object]], align: str = "") -> list[str]:
    """Return the rows with their columns lined up. `align` has `l` or `r` for each column."""
    cells = [[printable(masked(str(cell))) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    right = [side == "r" for side in align.ljust(len(widths))]
    return ["  ".join(map(pad, row, widths, right)).rstrip() for row in cells]


def width(text: str) -> int:
    """Return how many terminal cells the text takes: none for a mark, two for a wide character."""
    if text.isascii():
        return len(text)
    spacing = (each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in spacing)


def pad(text: str, cells: int, right: bool = False) -> str:
    spaces = " " * (cells - width(text))
    return spaces + text if right else text + spaces


def clip(text: str, cells: int) -> str:
    text = printable(" ".join(masked(text).split()))
    if width(text) <= cells:
        return text
    text = text[:cells]
    while width(text) > cells - 3:
        text = text[:-1]
    return text + "..."


def _table(table: TableBlock) -> list[str]:
    """Return the table's lines, with its quotes cut as far as the width of a line demands."""
    shown = table.rows[: table.first]
    rows = [[*row.cells, row.examples] for row in shown]
    last = "for example in" if any(row.examples for row in shown) else ""
    header = [[*table.header, last]] if any(table.header) else []
    for limit in _QUOTE_WIDTHS:
        found = columns([*header, *([_cut(c, limit) for c in row] for row in rows)], table.align)
        if max(map(width, found)) <= LINE_WIDTH - 2:
            break
    return found


def _cut(cell: Cell, limit: int) -> str:
    return "".join(clip(each, limit) if isinstance(each, Quote) else each for each in pieces(cell))
