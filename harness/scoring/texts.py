"""From the raw texts of a run to the tokens that are compared."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from harness import align
from harness.normalizers import Normalizer
from harness.scoring import parallel, speakers
from harness.scoring.alternatives import best_reference
from harness.scoring.batches import TASK_CHARACTERS, batches
from harness.scoring.languages import row_normalizers
from harness.scoring.settings import Settings
from harness.transcripts.alignment import UNHEARD, Alignment
from harness.transcripts.counts import Tally
from harness.transcripts.model import Transcripts

KEPT_CHARACTERS = 20_000_000
"""Up to this size, a run keeps its tokens and alignments. Beyond it, memory matters more."""

_LAID_OUT = 1000
"""More lists of words at once would keep the garbage collector busy."""

WordList = list[str]
WordLists = tuple[WordList, WordList]


class TracedRows(NamedTuple):
    rows: Sequence[int]
    traced: "align.Traced"


class ScoredTexts:
    """Both sides of a run. Where speakers overlap, their words are in the order that is scored."""

    def __init__(self, references: Transcripts, outputs: Transcripts, settings: Settings) -> None:
        self._rules = settings.get_normalizer()
        self.normalizers: list[Normalizer] = row_normalizers(references, settings)
        if references.segments:
            references, outputs = speakers.in_best_order(references, outputs, self.normalizers)
        self.references, self.outputs = references, outputs
        self.keeps = sum(map(len, references.texts)) <= KEPT_CHARACTERS
        self.said_forms: Sequence[str] | None = None
        self.heard_forms: Sequence[str] | None = None
        """Each side's tokens, joined by spaces, if they are known already."""
        self._traced: list[TracedRows] = []
        self._readings: dict[int, str] = {}

    def reference(self, row: int) -> str:
        """Return a raw reference, with the alternatives that fit the output best."""
        text = self.references.texts[row]
        if not self.references.alternatives:
            return text
        if row not in self._readings:
            rules = self.normalizers[row]
            heard = rules.words(self.outputs.texts[row])
            self._readings[row] = best_reference(text, heard, rules.reference_words)
        return self._readings[row]

    def said(self, rows: Sequence[int]) -> Iterator[WordList]:
        """Yield the tokens of the references, with `UNHEARD` where they have such a mark."""
        if self.said_forms:
            return map(str.split, map(self.said_forms.__getitem__, rows))
        return (self.normalizers[row].reference_words(self.reference(row)) for row in rows)

    def heard(self, rows: Sequence[int]) -> Iterator[WordList]:
        if self.heard_forms:
            return map(str.split, map(self.heard_forms.__getitem__, rows))
        return (self.normalizers[row].words(self.outputs.texts[row]) for row in rows)

    def count(self, said: Iterable[WordList], heard: Iterable[WordList]) -> Tally:
        return align.count_edits(_merged(said, heard, self._rules), marked=_has_marks(self._rules))

    def tokens(self, rows: Sequence[int]) -> Iterable[WordLists]:
        """Yield the tokens of the reference and of the output of each row, as they are aligned."""
        return as_compared(self.said(rows), self.heard(rows), self._rules)

    def traced(self) -> Iterator[TracedRows]:
        """Yield all rows, aligned, in batches. A run that keeps them aligns only once."""
        if self._traced:
            yield from self._traced
            return
        kept = []
        for batch in self._trace(range(len(self.references))):
            if self.keeps:
                kept.append(batch)
            yield batch
        self._traced = kept

    def alignments(self, rows: Sequence[int] | None = None) -> Iterator[list[Alignment]]:
        """Yield the alignments of these rows, or of all, in batches."""
        if rows is None or not self._traced:
            for batch in self.traced() if rows is None else self._trace(rows):
                yield from self.laid_out(batch, range(len(batch.rows)))
            return
        starts = [batch.rows[0] for batch in self._traced if batch.rows]
        for part in self._parts(rows, TASK_CHARACTERS):
            found: dict[int, Alignment] = {}
            for n, own in groupby(sorted(part), lambda row: bisect_right(starts, row) - 1):
                places = [row - starts[n] for row in own]
                laid_out = chain.from_iterable(self.laid_out(self._traced[n], places))
                found |= {each.row: each for each in laid_out}
            yield list(map(found.__getitem__, part))

    def laid_out(self, batch: TracedRows, places: Sequence[int]) -> Iterator[list[Alignment]]:
        """Yield the alignments at some places of a batch, a few at a time."""
        (rows, traced), outputs = batch, self.outputs.texts
        for start in range(0, len(places), _LAID_OUT):
            own = places[start : start + _LAID_OUT]
            said = traced.decode([traced.said[n] for n in own])
            heard = traced.decode([traced.heard[n] for n in own])
            yield [
                Alignment(row, self.reference(row), outputs[row], a, b, traced.operations[n])
                for n, row, a, b in zip(own, map(rows.__getitem__, own), said, heard, strict=True)
            ]

    def _parts(self, rows: Sequence[int], size: int | None = None) -> list[Sequence[int]]:
        sides = ([side.texts[row] for row in rows] for side in (self.references, self.outputs))
        return [rows[batch] for batch in batches(*sides, size=size)]

    def _trace(self, rows: Sequence[int]) -> Iterator[TracedRows]:
        work = parallel.spread if len(rows) == len(self.references) else parallel.in_turn
        parts = self._parts(rows)
        return work(
            lambda part: TracedRows(part, align.Traced(self.tokens(part))), parts, "aligning"
        )


def as_compared(
    said: Iterable[WordList], heard: Iterable[WordList], rules: Normalizer
) -> Iterable[WordLists]:
    """Pair the tokens, with compounds merged and without what a reference's marks absorb."""
    pairs = _merged(said, heard, rules)
    if not _has_marks(rules):
        return pairs
    return (align.absorb(a, b) if UNHEARD in a else (a, b) for a, b in pairs)


def _merged(
    said: Iterable[WordList], heard: Iterable[WordList], rules: Normalizer
) -> Iterable[WordLists]:
    pairs = zip(said, heard, strict=True)
    return ((a, align.merge_compounds(a, b)) for a, b in pairs) if rules.merges_compounds else pairs


def _has_marks(rules: Normalizer) -> bool:
    return rules.reference_words is not rules.words
