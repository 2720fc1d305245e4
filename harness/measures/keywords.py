"""Keyword recall and precision: a term counts only if all of it is right, in place."""

import logging
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from harness.align.stretches import word_columns, words_before
from harness.measures.measure import Breakdown, Meter, RowCounter, per_language
from harness.measures.terms import Finder, Term, entries, heard_at
from harness.normalizers import Normalizer, join_words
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
    if len(vanished) == len(lines):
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
    # An output's own `entities` are what its vendor detected, and must not choose its test.
    entities = run.references.fields.get(ENTITIES, ())
    if not run.settings.keywords and not any(entities):
        return None
    spotter = _Spotter(run.settings.keywords, entities)
    return Meter(per_language(run, spotter.counter).count, spotter.table)


class _Spotter:
    def __init__(self, keywords: str, entities: Sequence[Value]) -> None:
        self._keywords, self._entities = keywords, entities
        self._spellings: dict[Term, str] = {}
        self._said: Counter[Term] = Counter()
        self._heard_as: dict[Term, Counter[str]] = defaultdict(Counter)
        self._error_rows: dict[Term, array[int]] = defaultdict(lambda: array("i"))

    def counter(self, normalizer: Normalizer) -> RowCounter:
        @lru_cache(maxsize=2**16)
        def term_of(spelling: str) -> Term:
            term = tuple(normalizer.words(spelling))
            self._spellings.setdefault(term, spelling)
            return term

        finder = Finder(term_of(line) for _, line in entries(self._keywords))
        return partial(self._count, finder, term_of)

    def _count(
        self, finder: Finder, term_of: Callable[[str], Term], alignment: Alignment
    ) -> tuple[int, int, int]:
        """Return how many keywords were found, said and heard."""
        said, heard = finder.find(alignment.reference), finder.find(alignment.hypothesis)
        if self._entities and (cell := self._entities[alignment.row]):
            spellings = cell if isinstance(cell, list) else [str(cell)]
            own = Finder(set(map(term_of, spellings)) - finder.terms)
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
            places = ((n, term) for n in heard_at(operations, own, before))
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
        # One spelling is several terms where the languages of the rows normalize it differently.
        terms = defaultdict(list)
        for term in self._said.keys() | self._error_rows.keys():
            terms[self._spellings[term]].append(term)
        rows = []
        for spelling, own in terms.items():
            said = sum(self._said[term] for term in own)
            errors = array("i", sorted(row for term in own for row in self._error_rows[term]))
            instead = sum((self._heard_as[term] for term in own), Counter[str]())
            heard_as = sorted(instead.items(), key=lambda each: (-each[1], each[0]))[:HEARD_AS]
            counts = said, said - instead.total(), len(errors) - instead.total()
            rows.append(KeywordRow(spelling, *counts, tuple(heard_as), errors))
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
