"""Keyword recall and precision: a term counts only if all of it is right, in place."""

import logging
from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from harness.align.stretches import word_columns, words_before
from harness.measures.measure import Breakdown, Meter, field_of
from harness.measures.terms import Finder, Term, entries
from harness.normalizers import join_words
from harness.scoring.batches import Words
from harness.scoring.run import Run
from harness.transcripts.alignment import DELETION, HIT, INSERTION, Alignment
from harness.transcripts.errors import HarnessError, first_few, plural
from harness.transcripts.keywords import KeywordRow
from harness.transcripts.model import ENTITIES, Value

HEARD_AS = 5
"""How many of the texts that were heard in its place are listed for one term."""
NEIGHBOURS = 2
"""Insertions beside a wrong word that are shown as part of what was heard."""


def check(text: str, words: Words, source: str) -> None:
    lines = list(entries(text))
    for number, line in lines:
        if "\t" in line:
            raise HarnessError(
                f"{source}, line {number}: a keyword holds a tab. Put one term on each line and "
                "nothing else; weights go in the file for --weights."
            )
    vanished = [line for _, line in lines if not words(line)]
    if text and len(vanished) == len(lines):
        where = f"{source}, line {lines[0][0]}" if lines else source
        raise HarnessError(
            f"{where}: no keyword has a word that is scored. Put one word or phrase on each line."
        )
    if vanished:
        logging.getLogger("harness").warning(
            "%s: the normalizer leaves nothing to look for in %s (%s)",
            source,
            plural(len(vanished), "keyword"),
            first_few(vanished),
        )


def meter(run: Run) -> Meter | None:
    entities = field_of(run, ENTITIES)
    if not run.settings.keywords and not any(entities):
        return None
    spotter = _Spotter(run.settings.keywords, entities, run.words)
    return Meter(lambda batch: map(spotter.count, batch), spotter.table)


class _Spotter:
    def __init__(self, keywords: str, entities: Sequence[Value], words: Words) -> None:
        self._words, self._entities = words, entities
        self._spellings: dict[Term, str] = {}
        self._term = lru_cache(maxsize=2**16)(self._normalized)
        self._finder = Finder(self._term(line) for _, line in entries(keywords))
        self._said: Counter[Term] = Counter()
        self._heard_as: dict[Term, Counter[str]] = defaultdict(Counter)
        self._error_rows: dict[Term, array[int]] = defaultdict(lambda: array("i"))

    def _normalized(self, spelling: str) -> Term:
        term = tuple(self._words(spelling))
        self._spellings.setdefault(term, spelling)
        return term

    def count(self, alignment: Alignment) -> tuple[int, int, int]:
        """Return how many keywords were found, said and heard."""
        said, heard = map(self._finder.find, (alignment.reference, alignment.hypothesis))
        if self._entities and (cell := self._entities[alignment.row]):
            spellings = cell if isinstance(cell, list) else [str(cell)]
            own = Finder(set(map(self._term, spellings)) - self._finder.terms)
            said += own.find(alignment.reference)
            heard += own.find(alignment.hypothesis)
        for _, term in said:
            self._said[term] += 1
        missed = self._match(alignment, said, heard) if (said or heard) and alignment.errors else 0
        return len(said) - missed, len(said), len(heard)

    def _match(
        self, alignment: Alignment, said: list[tuple[int, Term]], heard: list[tuple[int, Term]]
    ) -> int:
        """Record the misses and false alarms, and return the number of misses."""
        operations = alignment.operations
        columns, before = word_columns(operations, INSERTION), words_before(operations, DELETION)
        unclaimed, missed = set(heard), 0
        for start, term in said:
            own = columns[start : start + len(term)]
            # Any one hit fixes the place. The others may be paired with a repeated neighbour,
            # as "acme corp" is in "acme corp corp".
            places = ((before[c] - n, term) for n, c in enumerate(own) if operations[c] == HIT)
            if place := next(filter(unclaimed.__contains__, places), None):
                unclaimed.remove(place)
                continue
            first, stop = _with_insertions(operations, own[0], own[-1] + 1)
            instead = alignment.hypothesis[before[first] : before[stop]]
            self._heard_as[term][join_words(instead[: len(term) + 4 * NEIGHBOURS])] += 1
            self._error_rows[term].append(alignment.row)
            missed += 1
        for _, term in unclaimed:
            self._error_rows[term].append(alignment.row)
        return missed

    def table(self) -> Breakdown:
        """Return the terms that were said or heard, those with the most errors first."""
        rows = []
        for term in self._said.keys() | self._error_rows.keys():
            said, errors = self._said[term], self._error_rows.get(term, ())
            heard_as = sorted(self._heard_as.get(term, {}).items(), key=lambda e: (-e[1], e[0]))
            missed = sum(count for _, count in heard_as)
            counts = said, said - missed, len(errors) - missed
            rows.append(KeywordRow(self._spellings[term], *counts, (*heard_as[:HEARD_AS],), errors))
        return tuple(sorted(rows, key=lambda row: (-len(row.error_rows), -row.said, row.term)))


def _with_insertions(operations: str, start: int, stop: int) -> tuple[int, int]:
    """Widen the columns by adjoining insertions: a name is often heard as several words."""
    if operations[start] != HIT:
        left = operations[max(0, start - NEIGHBOURS) : start]
        start -= len(left) - len(left.rstrip(INSERTION))
    if operations[stop - 1] != HIT:
        right = operations[stop : stop + NEIGHBOURS]
        stop += len(right) - len(right.lstrip(INSERTION))
    return start, stop
