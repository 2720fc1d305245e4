"""The audit of a test set: its references can be wrong too."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest, nsmallest
from itertools import chain

from harness.diagnosis.disputes import Place, find_disputes
from harness.diagnosis.results import EXAMPLES, INTERNAL, Result, excerpt, quote
from harness.scoring import progress
from harness.scoring.batches import batches
from harness.scoring.run import Run
from harness.scoring.settings import Settings
from harness.transcripts.model import Transcripts

MIN_RUNS = 3
CONTEXT_WORDS = 4


@dataclass(frozen=True)
class Dispute(Result):
    id: str
    row: int = field(metadata=INTERNAL)
    position: int
    """The number of reference words before it."""
    before: str
    reference: str
    after: str
    heard: str
    """What the runs have in place of `reference`."""
    models: tuple[str, ...]
    """Those that agree."""


@dataclass(frozen=True)
class Duplicate(Result):
    text: str
    words: int
    utterances: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Audit(Result):
    """Each list is the top of what the count before it counts."""

    models: tuple[str, ...]
    note: str
    """Why no place could be disputed, or nothing."""
    disputed_places: int
    disputed: tuple[Dispute, ...]
    duplicate_texts: int
    duplicates: tuple[Duplicate, ...]
    empty_references: int
    empty: tuple[str, ...]


def audit(
    references: Transcripts, settings: Settings, runs: Sequence[Run], limit: int = 20
) -> Audit:
    labels = references.labels
    note, places = "", 0
    disputed: tuple[Dispute, ...] = ()
    if len(runs) < MIN_RUNS:
        note = (
            f"Disputed places take at least {MIN_RUNS} runs to outvote the reference; "
            f"this test set has {len(runs)}."
        )
    else:
        places, disputed = _disputed(runs, labels, limit)
    texts, duplicates, empty = _repeated_and_empty(references, settings, limit)
    models = tuple(run.model for run in runs)
    listed = tuple(labels[row] for row in empty[:limit])
    return Audit(models, note, places, disputed, texts, duplicates, len(empty), listed)


def _disputed(
    runs: Sequence[Run], labels: list[str], limit: int
) -> tuple[int, tuple[Dispute, ...]]:
    count = 0
    top: list[tuple[int, Place]] = []
    for found in _places(runs):
        count += len(found)
        top = nlargest(limit, top + found, key=lambda each: each[1].rank)
    return count, tuple(_dispute(row, place, runs, labels) for row, place in top)


def _places(runs: Sequence[Run]) -> Iterator[list[tuple[int, Place]]]:
    """Batches that are sized for all runs together, so that memory does not grow with them."""
    rows = range(len(runs[0].references))
    sides = [texts for run in runs for texts in (run.references.texts, run.outputs.texts)]
    for batch in progress.track(batches(*sides), "auditing"):
        streams = (chain.from_iterable(run.alignments(rows[batch])) for run in runs)
        yield [
            (alignments[0].row, place)
            for alignments in zip(*streams, strict=True)
            for place in find_disputes(alignments)
        ]


def _dispute(row: int, place: Place, runs: Sequence[Run], labels: list[str]) -> Dispute:
    start, stop = place.said.start, place.said.stop
    return Dispute(
        labels[row],
        row,
        start,
        quote(place.reference[max(0, start - CONTEXT_WORDS) : start]),
        quote(place.reference[place.said]),
        quote(place.reference[stop : stop + CONTEXT_WORDS]),
        quote(place.heard),
        tuple(runs[n].model for n in sorted(place.runs)),
    )


def _repeated_and_empty(
    references: Transcripts, settings: Settings, limit: int
) -> tuple[int, tuple[Duplicate, ...], list[int]]:
    """The number of texts that occur more than once, the longest of them, and the empty rows."""
    texts, labels, words = references.texts, references.labels, settings.get_normalizer().words
    hashes, lengths = array("q"), array("q")
    for said in map(words, texts):
        hashes.append(hash(tuple(said)))
        lengths.append(len(said))
    counts = Counter(hashes)
    groups: dict[int, list[int]] = defaultdict(list)
    for row, key in enumerate(hashes):
        if counts[key] > 1 and lengths[row]:
            groups[key].append(row)
    # "Thank you" is said many times; a long sentence twice is more likely a mistake.
    longest = nsmallest(limit, groups.values(), key=lambda rows: (-lengths[rows[0]], -len(rows)))
    duplicates = tuple(
        Duplicate(
            excerpt(texts[rows[0]]),
            lengths[rows[0]],
            len(rows),
            tuple(labels[row] for row in rows[:EXAMPLES]),
        )
        for rows in longest
    )
    return len(groups), duplicates, [row for row, length in enumerate(lengths) if not length]
