"""One utterance's alignments as columns: the reference over each model's word.

Only the errors are walked, and a passage is laid out when it is asked for, so an hour-long
recording costs little more than the part of it that a page shows.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice, zip_longest
from typing import NamedTuple

from harness.align.backtrace import trace
from harness.normalizers import is_unspaced
from harness.transcripts.alignment import DELETION, HIT, INSERTION, Alignment

PASSAGE_WORDS = 120
FOLD_WORDS = 20
CONTEXT_WORDS = 4
INSERTED_WORDS = 24
"""At one place. A model that loops can insert thousands."""

_ERROR = re.compile(f"[^{HIT}]")
_DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl"}

MarkedWord = tuple[str, bool]
"""A word, or "" for none, and whether it is an error."""


class Stretch(NamedTuple):
    """Words that all rows share ("same" or "fold"), or one column.

    A column is a "new", "old" or "fixed" error, or a "choice" among the reference's alternatives.
    """

    kind: str
    cells: Sequence[MarkedWord]
    position: int
    """The number of reference words before it."""
    words: int = 1


class AlignedText:
    """The last alignment is the candidate's."""

    def __init__(self, alignments: Sequence[Alignment]) -> None:
        self._heard: list[dict[int, MarkedWord]] = [{} for _ in alignments]
        self._inserted: list[dict[int, list[str]]] = [{} for _ in alignments]
        self.words, places = self._join_references(alignments)
        self.passages = max(1, -(-len(self.words) // PASSAGE_WORDS))
        self.edits: list[list[tuple[int, str, str]]] = []
        """Each model's errors, as the passage, the word that was said and the one heard."""
        for side, alignment in enumerate(alignments):
            self.edits.append([])
            for position, said, heard in _errors(alignment):
                place = places[side][position]
                self.edits[side].append((self.passage_at(place), said, heard))
                if said:
                    self._heard[side][place] = heard, True
                else:
                    self._inserted[side].setdefault(place, []).append(heard)
        self.direction = _main_direction(self.words or alignments[-1].hypothesis)

    def passage_at(self, position: int) -> int:
        return min(position // PASSAGE_WORDS, self.passages - 1)

    def passage_with(self, words: str) -> int:
        """Return the passage in which the reference first has these words, or else the first."""
        whole = f" {' '.join(self.words)} "
        return self.passage_at(whole.count(" ", 0, max(whole.find(f" {words} "), 0)))

    def extent(self, passage: int) -> range:
        """Return the positions of a passage's reference words."""
        return range(len(self.words))[passage * PASSAGE_WORDS : (passage + 1) * PASSAGE_WORDS]

    def by_change(self) -> list[int]:
        """Return the passages' numbers, those that gained the most errors first."""
        *before, now = (Counter(edit[0] for edit in edits) for edits in self.edits)
        old = before[0] if before else Counter()
        return sorted(range(self.passages), key=lambda n: (old[n] - now[n], -now[n]))

    def plain(self, passage: int) -> str:
        """Return a passage's reference words."""
        return _joined(self.words[passage * PASSAGE_WORDS : (passage + 1) * PASSAGE_WORDS])

    def runs(self, passage: int) -> list[tuple[str, list[Stretch]]]:
        """Return a passage's stretches, grouped by the direction in which they are written.

        A browser orders boxes by the line's direction, whatever they hold, so English words within
        Arabic need a group of their own. Digits go with the words before them.
        """
        runs: list[tuple[str, list[Stretch]]] = []
        for stretch in self._stretches(passage):
            last = runs[-1][0] if runs else self.direction
            direction = _direction("".join(text for text, _ in stretch.cells)) or last
            if not runs or direction != last:
                runs.append((direction, []))
            runs[-1][1].append(stretch)
        return runs

    def _join_references(self, sides: Sequence[Alignment]) -> tuple[list[str], list[Sequence[int]]]:
        """Return one reference for all models, and where in it each model's own words lie.

        With alternatives, each model may have been scored against another path of the reference.
        """
        first, last = sides[0].reference, sides[-1].reference
        if first == last:
            return last, [range(len(last) + 1)] * len(sides)
        paths = Alignment(0, "", "", first, last, trace([first], [last])[0])
        words: list[str] = []
        places: list[list[int]] = [[], []]
        for operation, *own in paths.columns():
            for side, word in enumerate(own):
                places[side] += [len(words)] if word else []
                if operation != HIT:
                    self._heard[side][len(words)] = word, False
            words.append(" / ".join(dict.fromkeys(filter(None, own))))
        return words, [[*each, len(words)] for each in places]

    def _stretches(self, passage: int) -> Iterator[Stretch]:
        extent = self.extent(passage)
        done, end = extent.start, extent.stop
        inside = range(done, end + (passage == self.passages - 1))
        marked = [own.keys() for own in self._heard] + [own.keys() for own in self._inserted]
        for place in sorted({place for own in marked for place in own & inside}):
            yield from self._shared(done, place)
            yield from self._insertions(place)
            done = place
            if any(place in own for own in self._heard):
                said = self.words[place], False
                yield _column([said, *(own.get(place, said) for own in self._heard)], place)
                done += 1
        yield from self._shared(done, end)

    def _shared(self, start: int, end: int) -> Iterator[Stretch]:
        for _, group in groupby(self.words[start:end], _direction):
            words, n = list(group), CONTEXT_WORDS
            parts = [("same", words)]
            if len(words) > FOLD_WORDS and self.passages > 1:
                parts = [("same", words[:n]), ("fold", words[n:-n]), ("same", words[-n:])]
            for kind, part in parts:
                yield Stretch(kind, [(_joined(part), False)], start, len(part))
                start += len(part)

    def _insertions(self, place: int) -> Iterator[Stretch]:
        inserted = [own.get(place, []) for own in self._inserted]
        more = [len(words) - INSERTED_WORDS for words in inserted]
        rest = [[f"… {n:,} more" if n > 0 else "" for n in more]] if max(more) > 0 else []
        for column in (*islice(zip_longest(*inserted, fillvalue=""), INSERTED_WORDS), *rest):
            yield _column([("", False), *((word, bool(word)) for word in column)], place)


def _errors(alignment: Alignment) -> Iterator[tuple[int, str, str]]:
    """Yield each error's position in the reference, the word that was said and the one heard."""
    insertions = deletions = 0
    for found in _ERROR.finditer(alignment.operations):
        position, operation = found.start() - insertions, found[0]
        said = "" if operation == INSERTION else alignment.reference[position]
        heard = "" if operation == DELETION else alignment.hypothesis[found.start() - deletions]
        yield position, said, heard
        insertions += operation == INSERTION
        deletions += operation == DELETION


def _column(cells: Sequence[MarkedWord], position: int) -> Stretch:
    *before, now = (wrong for _, wrong in cells[1:])
    if now:
        return Stretch("old" if any(before) else "new", cells, position)
    return Stretch("fixed" if any(before) else "choice", cells, position)


@lru_cache(2**14)
def _direction(text: str) -> str:
    """Return the direction of the first letter, or "" if there is none."""
    classes = map(unicodedata.bidirectional, text)
    return next((_DIRECTIONS[each] for each in classes if each in _DIRECTIONS), "")


def _main_direction(words: Sequence[str]) -> str:
    """Arabic often has more English in it than English has Arabic, so a third is enough."""
    directions = [each for each in map(_direction, words[:PASSAGE_WORDS]) if each]
    rtl = directions[:1] == ["rtl"] or 3 * directions.count("rtl") > len(directions)
    return "rtl" if rtl else "ltr"


def _joined(words: Sequence[str]) -> str:
    """Return the words with spaces between them, except within a script that has none."""
    return " ".join(("" if tight else " ").join(run) for tight, run in groupby(words, is_unspaced))
