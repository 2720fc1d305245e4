"""Refusing outputs that belong to other references.

A high error rate proves nothing, since the model may be that bad. The proof is that outputs fit
other references far better than their own. `docs/scoring.md` gives the rules.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest
from itertools import cycle
from math import comb

from rapidfuzz import process
from rapidfuzz.distance.Levenshtein import normalized_distance

from harness.scoring.run import Run
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Transcripts

_OPENING = 600  # The characters of a text that are compared.
_FAR_BETTER = 0.6  # At most this share of the edits.
_WINDOW = 24  # The rows in which a shift is looked for.
_SAMPLE = 60
_LEAD = 2.5  # The edits by which the best reference must beat the second.
_SENTENCE = 8  # Tokens. No recognizer writes so long a prompt in place of another by chance.

Move = tuple[int, int]
"""The row of an output, and the row of the reference that it fits."""


def refuse_mispaired(run: Run, old_references: Transcripts | None = None) -> None:
    """Raise if outputs fit other references, or those of an earlier version, far better."""
    labels = run.references.labels
    if move := run.cached(_first_move):
        row, fitted = move[0], f"the reference of {labels[move[1]]!r}"
    elif old_references and (rows := _Search(run).fitting_old_text(old_references)):
        row, fitted = rows[0], "the earlier text of that id"
    else:
        return
    raise HarnessError(
        f"{run.outputs.source}: the outputs of {run.model!r} belong to other references. The "
        f"first is at {'id' if run.references.ids else 'line'} {labels[row]!r}: it fits {fitted} "
        "far better than its own. Look for a lost or added line, or for renumbered ids."
    )


def _first_move(run: Run) -> Move | None:
    search = _Search(run)
    return search.shifted() or search.shuffled()


class _Search:
    def __init__(self, run: Run) -> None:
        self.said, self.heard = run.texts.references, run.texts.outputs
        self.words = run.settings.get_normalizer().words
        self.symbols: dict[str, str] = defaultdict(map(chr, cycle(range(sys.maxunicode))).__next__)
        self.wrong = [
            (s + d + i) / (n + i) if n - d + i else 0.0  # An empty output fits nothing.
            for n, s, d, i in zip(*run.tally.columns, strict=True)
        ]
        self.misfits = [row for row, share in enumerate(self.wrong) if share > 0.6]

    def encoded(self, side: Transcripts, rows: Iterable[int]) -> list[str]:
        texts = (self.words(side.texts[row][:_OPENING]) for row in rows)
        return ["".join(map(self.symbols.__getitem__, words)) for words in texts]

    def shifted(self) -> Move | None:
        """Return the start of a shift. The worst windows show whether there is one."""
        starts = range(0, len(self.wrong), _WINDOW // 2)
        worst = nlargest(8, starts, key=lambda start: sum(self.wrong[start : start + _WINDOW]))
        found = next(filter(self.shift_from, worst), None)
        return None if found is None else _first(self.shift_from, range(0, found + 1, starts.step))

    def shift_from(self, start: int) -> Move | None:
        """Find more outputs that fit at one offset than the window's texts explain by chance."""
        rows = range(start, min(start + _WINDOW, len(self.wrong)))
        said, heard = self.encoded(self.said, rows), self.encoded(self.heard, rows)
        moves = [
            (row, home)
            for row, own, output in zip(rows, said, heard, strict=True)
            if self.wrong[row]
            for home in _fitting(output, own, said, rows)
        ]
        for offset, count in Counter(home - row for row, home in moves).most_common(1):
            chance = (len(moves) - count + 1) / (len(rows) * (len(rows) - 1))
            movers = [row for row, home in moves if home - row == offset]
            # A shift takes every row along, so one that is right in its midst speaks against it.
            stayed = sum(
                not self.wrong[row] and said[row - start] != said[row - start + offset]
                for row in range(movers[0], movers[-1])
            )
            if comb(len(rows), count) * chance**count < 1e-9 and stayed <= count / 8:
                return movers[0], movers[0] + offset
        return None

    def shuffled(self) -> Move | None:
        """Return the first output of another row, if such outputs make a difference."""
        sample = self.misfits[:: len(self.misfits) // _SAMPLE + 1]
        # A reference whose output went elsewhere is a misfit too, so most runs need no others.
        for rows in self.misfits, range(len(self.wrong)):
            find = self.finder(rows)
            moves = list(filter(None, map(find, sample)))
            if len({home for _, home in moves}) < min(5, max(2, sum(self.wrong) / 4)):
                return None
        if len(set("".join(self.encoded(self.heard, dict(moves))))) < 12:  # Too few to be sure.
            return None
        return _first(find, [row for row in self.misfits if row <= moves[0][0]])

    def finder(self, rows: Sequence[int]) -> Callable[[int], Move | None]:
        """Return a function that finds the one reference among `rows` that an output fits."""
        texts = zip(self.encoded(self.said, rows), rows, strict=True)
        distinct = {(text, len(text) >= _SENTENCE or -row - 1): row for text, row in texts}
        said, homes = [text for text, _ in distinct], list(distinct.values())

        def find(row: int) -> Move | None:
            [output], [own] = self.encoded(self.heard, [row]), self.encoded(self.said, [row])
            if len(output) <= _LEAD:
                return None
            nearest = process.extract(output, said, scorer=normalized_distance, limit=2)
            (text, best, index), (_, second, _) = nearest[0], nearest[-1]
            # Among many equal or similar prompts, a wrong output is bound to fit some.
            alone = best <= _FAR_BETTER * second and (second - best) * len(output) > _LEAD
            return (row, homes[index]) if alone and text != own else None

        return find

    def fitting_old_text(self, old: Transcripts) -> list[int]:
        """Return the rows whose output fits their earlier text, unless they are few."""
        old_rows, labels = {label: row for row, label in enumerate(old.labels)}, self.said.labels
        rows = [row for row in self.misfits if labels[row] in old_rows]
        before = self.encoded(old, (old_rows[labels[row]] for row in rows))
        sides = self.encoded(self.heard, rows), self.encoded(self.said, rows), before, rows
        rows = [row for h, own, b, row in zip(*sides, strict=True) if _fitting(h, own, [b], [row])]
        return rows if len(rows) >= max(5, len(labels) / 10) else []


def _fitting(output: str, own: str, references: list[str], rows: Sequence[int]) -> list[int]:
    """Return the rows of the references that an output fits far better than its own."""
    limit = _FAR_BETTER * normalized_distance(output, own)
    pairs = zip(rows, references, strict=True)
    return [row for row, text in pairs if normalized_distance(output, text) < limit]


def _first(find: Callable[[int], Move | None], rows: Sequence[int]) -> Move | None:
    """Return the first find: from a sample that ends with the last row, then from ever nearer."""
    step = len(rows) // _SAMPLE + 1
    for n in range((len(rows) - 1) % step, len(rows), step):
        if move := find(rows[n]):
            return _first(find, rows[max(0, n - step + 1) : n]) or move
    return None
