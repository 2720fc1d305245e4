"""From the raw texts of a run to the tokens that are compared."""

from collections.abc import Iterable, Iterator, Sequence

from harness import align
from harness.normalizers import Normalizer
from harness.scoring import parallel, speakers
from harness.scoring.alternatives import best_reference
from harness.scoring.batches import batches
from harness.scoring.languages import row_normalizers
from harness.scoring.settings import Settings
from harness.transcripts.alignment import UNHEARD, Alignment
from harness.transcripts.counts import Tally
from harness.transcripts.model import Transcripts

KEPT_CHARACTERS = 20_000_000
"""Up to this size, a run keeps its tokens and alignments. Beyond it, memory matters more."""

WordList = list[str]
WordLists = tuple[WordList, WordList]


class ScoredTexts:
    """Both sides of a run. Where speakers overlap, their words are in the order that is scored."""

    def __init__(self, references: Transcripts, outputs: Transcripts, settings: Settings) -> None:
        self._rules = settings.get_normalizer()
        self.normalizers: list[Normalizer] = row_normalizers(references, settings)
        if references.segments:
            references, outputs = speakers.in_best_order(references, outputs, self.normalizers)
        self.references, self.outputs = references, outputs
        self.keeps = sum(map(len, references.texts)) <= KEPT_CHARACTERS
        self.forms: tuple[list[str], list[str]] | None = None
        """Both sides' tokens, joined by spaces, if counting left them here."""
        self._aligned: dict[int, tuple[str, str, str]] = {}
        self._readings: dict[int, str] = {}

    def reference(self, row: int) -> str:
        """Return a raw reference, with the alternatives that fit the output best."""
        text = self.references.texts[row]
        if not self.references.alternatives:
            return text
        if row not in self._readings:
            words = self.normalizers[row].words
            self._readings[row] = best_reference(text, words(self.outputs.texts[row]), words)
        return self._readings[row]

    def said(self, rows: Sequence[int]) -> Iterator[WordList]:
        """Yield the tokens of the references, with `UNHEARD` where they have such a mark."""
        if self.forms:
            return (self.forms[0][row].split() for row in rows)
        return (self.normalizers[row].reference_words(self.reference(row)) for row in rows)

    def heard(self, rows: Sequence[int]) -> Iterator[WordList]:
        if self.forms:
            return (self.forms[1][row].split() for row in rows)
        return (self.normalizers[row].words(self.outputs.texts[row]) for row in rows)

    def count(self, said: Iterable[WordList], heard: Iterable[WordList]) -> Tally:
        return align.count_edits(_merged(said, heard, self._rules), marked=_has_marks(self._rules))

    def tokens(self, rows: Sequence[int]) -> Iterable[WordLists]:
        """Yield the tokens of the reference and of the output of each row, as they are aligned."""
        return as_compared(self.said(rows), self.heard(rows), self._rules)

    def alignments(self, rows: Sequence[int]) -> Iterator[list[Alignment]]:
        """Yield the alignments of these rows in batches. No row that is kept is aligned twice."""
        outputs = self.outputs.texts
        sides = ([side[row] for row in rows] for side in (self.references.texts, outputs))
        parts = [rows[batch] for batch in batches(*sides)]
        work = parallel.spread if len(rows) == len(outputs) else parallel.in_turn
        for part, found in zip(parts, work(self._align, parts, "aligning"), strict=True):
            if self.keeps:
                self._aligned.update(zip(part, found, strict=True))
            yield [
                Alignment(row, self.reference(row), outputs[row], a.split(), b.split(), operations)
                for row, (a, b, operations) in zip(part, found, strict=True)
            ]

    def _align(self, rows: Sequence[int]) -> list[tuple[str, str, str]]:
        """Return each row's joined tokens and operations: strings cost little to keep and send."""
        new = [row for row in rows if row not in self._aligned]
        said, heard = [], []

        def noting(pair: WordLists) -> WordLists:
            said.append(" ".join(pair[0]))
            heard.append(" ".join(pair[1]))
            return pair

        operations = align.trace_pairs(map(noting, self.tokens(new))) if new else []
        found = dict(zip(new, zip(said, heard, operations, strict=True), strict=True))
        return [found.get(row) or self._aligned[row] for row in rows]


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
