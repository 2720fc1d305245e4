"""The meaning distance of each utterance of a run, and its costliest passages."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from harness.measures.meaning.cost import cost
from harness.measures.meaning.encoder import load_encoder
from harness.measures.meaning.facts import changed_facts, name_test
from harness.measures.meaning.model_files import model_files
from harness.measures.meaning.passages import passages
from harness.measures.measure import Meter
from harness.normalizers import primary_language
from harness.scoring import progress
from harness.scoring.run import Run
from harness.transcripts.alignment import Alignment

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


def signature(run: Run) -> str:
    files = model_files()
    return f"meaning:{files.name}@{files.digest}"


def meter(run: Run) -> Meter:
    encoder, ids = load_encoder(model_files().folder), run.references.labels
    worst: list[MeaningRow] = []

    def weigh(batch: list[Alignment]) -> Iterator[MeaningRow]:
        found = [(each, passage) for each in batch for passage in passages(each)]
        chunks = [found[start : start + _AT_ONCE] for start in range(0, len(found), _AT_ONCE)]
        # A long recording has many passages, and its names are looked for once.
        names_of = lru_cache(1)(lambda text: name_test(text, encoder.is_mostly_capitalized))
        for chunk in progress.track(chunks, "weighing errors"):
            distances = encoder.distances([passage for _, passage in chunk])
            for (each, passage), (lost, added) in zip(chunk, distances, strict=True):
                language = primary_language(run.texts.normalizers[each.row].language)
                changes = changed_facts(passage, language, names_of(each.reference_text))
                weight = round(cost(passage, lost, added, len(changes)) * SCALE) / SCALE
                yield MeaningRow(each.row, ids[each.row], *passage, weight, tuple(changes))

    def count(batch: list[Alignment]) -> list[tuple[int, int]]:
        weighed, costs = list(weigh(batch)), {each.row: 0 for each in batch}
        for passage in weighed:
            costs[passage.row] += round(passage.cost * SCALE)
        worst[:] = heapq.nlargest(LISTED, [*worst, *weighed], key=lambda passage: passage.cost)
        return [(costs[each.row], len(each.reference) * SCALE) for each in batch]

    return Meter(count, lambda: tuple(worst))
