"""The meaning distance of each utterance of a run, and its costliest passages."""

import heapq
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from harness.measures.meaning.cost import cost
from harness.measures.meaning.encoder import load_encoder
from harness.measures.meaning.facts import changed_facts, name_test
from harness.measures.meaning.model_files import model_files
from harness.measures.meaning.passages import passages
from harness.measures.measure import Columns
from harness.normalizers import primary_language
from harness.scoring import progress
from harness.scoring.run import Run

SCALE = 10_000
"""Costs are counted in these parts of a word, so that they add exactly."""
LISTED = 50
_AT_ONCE = 500
"""Passages whose vectors are in memory together."""


@dataclass(frozen=True)
class MeaningRow:
    row: int
    id: str
    reference: str
    output: str
    cost: float
    changes: tuple[str, ...]
    """Which of "negation", "number" and "name" the output changes."""

    def to_dict(self) -> dict[str, Any]:
        names = "id", "reference", "output", "cost"
        return {name: getattr(self, name) for name in names} | {"changes": list(self.changes)}


def signature() -> str:
    files = model_files()
    return f"meaning:{files.name}@{files.digest}"


def direct(run: Run) -> Columns:
    costs = [0] * len(run.references)
    for passage in run.cached(weighed):
        costs[passage.row] += round(passage.cost * SCALE)
    return costs, [words * SCALE for words in run.tally.reference_words]


def table(run: Run) -> tuple[MeaningRow, ...]:
    return tuple(heapq.nlargest(LISTED, run.cached(weighed), key=lambda passage: passage.cost))


def not_in(run: Run, other: Run) -> list[MeaningRow]:
    """Return the costliest passages of a run that the other run does not have."""
    shared = {(each.row, each.reference, each.output) for each in other.cached(weighed)}
    own = (x for x in run.cached(weighed) if (x.row, x.reference, x.output) not in shared)
    return heapq.nlargest(LISTED, own, key=lambda passage: passage.cost)


def weighed(run: Run) -> list[MeaningRow]:
    """Return every passage with errors, in the order of the text."""
    encoder, ids = load_encoder(model_files().folder), run.references.labels
    found = [
        (each.row, each.reference_text, passage)
        for batch in run.alignments()
        for each in batch
        for passage in passages(each)
    ]
    # A long recording has many passages, and its names are looked for once.
    names_of = lru_cache(1)(lambda text: name_test(text, encoder.pieces))
    rows = []
    for start in progress.track(range(0, len(found), _AT_ONCE), "weighing errors"):
        chunk = found[start : start + _AT_ONCE]
        distances = encoder.distances([passage for _, _, passage in chunk])
        for (row, raw, passage), (lost, added) in zip(chunk, distances, strict=True):
            language = primary_language(run.texts.normalizers[row].language)
            changes = changed_facts(passage, language, names_of(raw))
            weight = round(cost(passage, lost, added, len(changes)) * SCALE) / SCALE
            rows.append(MeaningRow(row, ids[row], *passage, weight, tuple(changes)))
    return rows
