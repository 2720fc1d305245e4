"""The audit of a test set: its references can be wrong too."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import chain, count

from harness.diagnosis.disputes import Place, Votes
from harness.diagnosis.results import EXAMPLES, INTERNAL, JsonRecord, excerpt, quote
from harness.scoring import progress
from harness.scoring.batches import batches, normal_forms
from harness.scoring.languages import row_normalizers
from harness.scoring.run import Run
from harness.scoring.settings import Settings
from harness.transcripts.model import Transcripts

MIN_RUNS = 3
CONTEXT_WORDS = 4


@dataclass(frozen=True)
class Dispute(JsonRecord):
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
class Duplicate(JsonRecord):
    text: str
    words: int
    utterances: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Audit(JsonRecord):
    """What may be wrong with the references: the number of each kind, and the worst cases."""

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
    counter = count()
    found = (place for place, _ in zip(disputed_places(runs), counter, strict=False))
    top = nlargest(max(limit, 1), found, key=lambda each: each[1].rank)[:limit]
    return next(counter), tuple(_dispute(row, place, runs, labels) for row, place in top)


def disputed_places(runs: Sequence[Run]) -> Iterator[tuple[int, Place]]:
    """Yield each place where most runs agree against the reference, with its row."""
    majority, errors = len(runs) // 2 + 1, [run.tally.errors for run in runs]
    rows = [
        row for row, own in enumerate(zip(*errors, strict=True)) if sum(map(bool, own)) >= majority
    ]
    texts = [runs[0].references.texts[row] for row in rows]
    for batch in progress.track(batches(texts, texts), "auditing"):
        # With alternatives in the reference, runs can only agree if they took the same ones.
        votes: dict[tuple[int, str], Votes] = {}
        for n, run in enumerate(runs):
            wrong = [row for row in rows[batch] if errors[n][row]]
            for each in chain.from_iterable(run.alignments(wrong)):
                if (key := (each.row, " ".join(each.reference))) not in votes:
                    votes[key] = Votes(each.reference)
                votes[key].add(n, each)
        for key in sorted(votes):
            yield from ((key[0], place) for place in votes[key].places(majority))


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
    """Return how many texts occur more than once, the longest of them, and the empty rows."""
    texts, labels = references.texts, references.labels
    groups: dict[str, list[int]] = defaultdict(list)
    tokenizers = [each.words for each in row_normalizers(references, settings)]
    for row, form in enumerate(normal_forms(texts, tokenizers)):
        groups[form].append(row)
    empty = groups.pop("", [])
    repeated = [(form.count(" ") + 1, rows) for form, rows in groups.items() if len(rows) > 1]
    # "Thank you" is said many times; a long sentence twice is more likely a mistake.
    duplicates = tuple(
        Duplicate(excerpt(texts[rows[0]]), n, len(rows), tuple(labels[r] for r in rows[:EXAMPLES]))
        for n, rows in nlargest(limit, repeated, key=lambda each: (each[0], len(each[1])))
    )
    return len(repeated), duplicates, empty
