"""Find the best of very many readings of a reference without listing them.

This is the edit-distance table, filled one row for each reference word. At a choice the row is
copied into each branch, and afterwards the branches' rows merge cell by cell. A normalizer may
join a word with its neighbours, so each row holds its latest words back until the words after them
show where the text can be cut, and only rows that hold back the same words merge.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from harness.transcripts.notation import Item

_CONTEXT = 3
"""Words that are held back."""
_LONGEST_PHRASE = 12
_MOST_ROWS = 48
"""Where choices are so dense that more rows stay apart, fewer words are held back."""

_Words = tuple[str, ...]
_History = tuple["_History", _Words] | None
"""The raw words taken so far, as a linked list, so that rows share their past."""


@dataclass(frozen=True)
class _Row:
    held: _Words
    cells: NDArray[np.int64]
    """For each length of output, the cost times `scale` plus an index into `histories`.

    The cost of inserting all that output is left out, so insertions are a running minimum.
    """
    histories: list[_History]


def search(
    items: list[Item],
    output: list[str],
    words: Callable[[str], list[str]],
    weights: tuple[int, int, int],
) -> list[str]:
    """Return the raw words of the cheapest reading. `weights` are those of I, D and S."""
    table = _Lattice(output, words, weights)
    rows = table.walk([_Row((), np.zeros(len(output) + 1, np.int64), [None])], items)
    (last,) = table.merge(table.advance(row, len(row.held)) for row in rows)
    history = last.histories[last.cells[-1] % table.scale]
    pieces = []
    while history is not None:
        history, piece = history
        pieces.append(piece)
    return [word for piece in reversed(pieces) for word in piece]


class _Lattice:
    def __init__(
        self, output: list[str], words: Callable[[str], list[str]], weights: tuple[int, int, int]
    ) -> None:
        self.scale = 2 * (len(output) + 1)
        self.insertion, self.deletion, self.substitution = (w * self.scale for w in weights)
        self.normalize = lru_cache(4096)(lambda raw: words(" ".join(raw)))
        places = defaultdict(list)
        for place, word in enumerate(output):
            places[word].append(place)
        self.places = {word: np.array(found) for word, found in places.items()}

    def walk(self, rows: list[_Row], items: list[Item]) -> list[_Row]:
        for plain, group in groupby(items, lambda item: isinstance(item, str)):
            if plain:
                run = tuple(map(str, group))
                # Rows merge within the first few words, and then only one has to read the rest.
                for part in filter(None, (run[: 2 * _CONTEXT], run[2 * _CONTEXT :])):
                    rows = self.settle([replace(row, held=row.held + part) for row in rows])
            else:
                for choice in group:
                    branches = [branch for branch in choice if isinstance(branch, list)]
                    rows = self.settle([row for b in branches for row in self.walk(rows, b)])
        return rows

    def settle(self, rows: list[_Row]) -> list[_Row]:
        """Score the words that can no longer change, and merge the rows that then agree."""
        for context in range(_CONTEXT, -1, -1):
            rows = self.merge(self.advance(row, self.cut(row.held, context)) for row in rows)
            if len(rows) <= _MOST_ROWS:
                break
        return rows

    def cut(self, held: _Words, context: int) -> int:
        """Count the words that normalize alike without the `context` or more words after them."""
        last = len(held) - context
        for cut in range(last, max(last - _LONGEST_PHRASE, 0), -1):
            rest = self.normalize(held[cut:])
            # Words that vanish, such as fillers, show nothing of what may follow.
            if len(rest) >= min(context, 2) and (
                self.normalize(held[:cut]) + rest == self.normalize(held)
            ):
                return cut
        return 0

    def advance(self, row: _Row, count: int) -> _Row:
        if not count:
            return row
        taken, cells = row.held[:count], row.cells
        for word in self.normalize(taken):
            diagonal = cells[:-1] + (self.substitution - self.insertion)
            if word in self.places:
                diagonal[self.places[word]] -= self.substitution
            cells = cells + self.deletion
            np.minimum(cells[1:], diagonal, out=cells[1:])
            np.minimum.accumulate(cells, out=cells)
        return _Row(row.held[count:], cells, [(history, taken) for history in row.histories])

    def merge(self, rows: Iterable[_Row]) -> list[_Row]:
        merged: dict[_Words, _Row] = {}
        for row in rows:
            merged[row.held] = self.best(merged[row.held], row) if row.held in merged else row
        return list(merged.values())

    def best(self, first: _Row, second: _Row) -> _Row:
        cells = np.minimum(first.cells, second.cells + len(first.histories))
        histories = first.histories + second.histories
        index = cells % self.scale
        used = np.bincount(index) > 0
        cells += (np.cumsum(used) - 1)[index] - index
        return _Row(first.held, cells, [histories[n] for n in np.flatnonzero(used).tolist()])
