"""What a reader can click to filter the utterances: failure modes, words, keywords and slices."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from harness.comparison.runs import AnalyzedRun
from harness.comparison.slices import LENGTH, length_slice
from harness.comparison.units import UTTERANCE
from harness.diagnosis import ChangeDiagnosis
from harness.transcripts.alignment import HIT, Alignment
from harness.transcripts.model import Value

LISTED = 8

Key = tuple[str, ...]


@dataclass(frozen=True)
class Lead:
    key: Key
    """("edit", said, heard) or ("keyword", term)."""
    counts: tuple[int, ...]
    """One for each model."""
    rows: Sequence[int]
    """Utterances that show it."""
    heard_as: str | None = None


def of_change(change: ChangeDiagnosis) -> dict[str, list[Lead]]:
    """Lists by their title."""
    lists = {
        f"{kind.capitalize()} that {verb}": [
            Lead(("edit", e.reference, e.hypothesis), (e.baseline, e.candidate), e.rows)
            for e in edits[:LISTED]
        ]
        for verb, moved in (("grew", change.grew), ("shrank", change.shrank))
        for kind, edits in moved.items()
    }
    keywords = {
        f"Keywords with {how} errors": [
            Lead(("keyword", k.term), (k.baseline, k.candidate), k.rows, k.heard_as)
            for k in terms[:LISTED]
        ]
        for how, terms in (("more", change.keywords_worse), ("fewer", change.keywords_better))
    }
    return {title: leads for title, leads in (keywords | lists).items() if leads}


def of_side(side: AnalyzedRun) -> dict[str, list[Lead]]:
    lists = {
        "Keywords with most errors": [
            Lead(("keyword", k.term), (len(k.error_rows),), k.error_rows[:1], heard_as)
            for k in side.analysis.keywords[:LISTED]
            if k.error_rows
            for heard_as in [k.heard_as[0][0] if k.heard_as else None]
        ]
    }
    for kind in ("substitutions", "deletions", "insertions"):
        lists[f"Most frequent {kind}"] = [
            Lead(("edit", e.reference, e.hypothesis), (e.count,), e.rows)
            for e in getattr(side.analysis.diagnosis, kind)[:LISTED]
        ]
    return {title: leads for title, leads in lists.items() if leads}


def part_key(field: str, value: Value) -> Key:
    return "part", field, str(value)


class Keys:
    """All that an utterance is an example of."""

    def __init__(self, sides: Sequence[AnalyzedRun], ids: Sequence[str]) -> None:
        self._sides, self._ids = sides, ids
        self._keywords: dict[int, list[Key]] = {}
        for term in (term for side in sides for term in side.analysis.keywords):
            for row in term.error_rows:
                self._keywords.setdefault(row, []).append(("keyword", term.term))

    def of(self, alignments: Sequence[Alignment]) -> Iterator[Key]:
        row = alignments[0].row
        *before, now = (
            Counter(column[1:] for column in each.columns() if column[0] != HIT)
            for each in alignments
        )
        changed = (now - before[0]) + (before[0] - now) if before else now
        yield from (("edit", *words) for words in changed)
        yield from self._keywords.get(row, ())
        for side in self._sides:
            failures = side.analysis.diagnosis.failures if side.analysis.diagnosis else {}
            yield from (("failure", name) for name, rows in failures.items() if row in rows)
        yield part_key(UTTERANCE, self._ids[row])
        yield part_key(LENGTH, length_slice(max(len(each.reference) for each in alignments)))
        for field, column in self._sides[0].run.references.fields.items():
            yield part_key(field, column[row])
