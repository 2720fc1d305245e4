"""The diagnosis of one run."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nlargest

from harness.diagnosis.edit_log import EditLog, largest_shifts
from harness.diagnosis.failures import FAILURE_MODES, Symptom, find_failures
from harness.diagnosis.floods import flooded_rows
from harness.diagnosis.results import EXAMPLES, INTERNAL, LISTED, JsonRecord, excerpt
from harness.scoring.run import Run
from harness.transcripts.alignment import Alignment
from harness.transcripts.keywords import KeywordRow


@dataclass(frozen=True)
class Incident(JsonRecord):
    """One failure in one place."""

    id: str
    row: int = field(metadata=INTERNAL)
    errors: int
    position: int
    """The number of reference words before it."""
    text: str
    """The words that were lost, or those that were made up."""


@dataclass(frozen=True)
class Failure(JsonRecord):
    title: str
    utterances: int
    errors: int
    """No error belongs to two failure modes."""
    examples: tuple[Incident, ...]
    """Worst first."""
    rows: Sequence[int] = field(metadata=INTERNAL, repr=False)
    """All the utterances, in order."""
    row_errors: Sequence[int] = field(metadata=INTERNAL, repr=False)

    def __contains__(self, row: int) -> bool:
        index = bisect_left(self.rows, row)
        return index < len(self.rows) and self.rows[index] == row


@dataclass(frozen=True)
class Edit(JsonRecord):
    reference: str
    """Empty for an insertion."""
    hypothesis: str
    """Empty for a deletion."""
    count: int
    examples: tuple[str, ...]
    rows: tuple[int, ...] = field(metadata=INTERNAL)
    """Of the examples."""


@dataclass(frozen=True)
class WorstUtterance(JsonRecord):
    id: str
    row: int = field(metadata=INTERNAL)
    reference_words: int
    errors: int
    failures: tuple[str, ...]
    reference: str
    """The start of the raw text."""
    hypothesis: str


@dataclass(frozen=True)
class Diagnosis(JsonRecord):
    errors: int
    failures: dict[str, Failure]
    substitutions: tuple[Edit, ...]
    deletions: tuple[Edit, ...]
    insertions: tuple[Edit, ...]
    worst: tuple[WorstUtterance, ...]
    keywords: Sequence[KeywordRow] = field(metadata=INTERNAL, repr=False)
    log: EditLog = field(metadata=INTERNAL, repr=False, compare=False)


def failures_of(row: int, failures: dict[str, Failure]) -> tuple[str, ...]:
    return tuple(name for name, failure in failures.items() if row in failure)


class Examiner:
    """Reads one run's alignments as they stream by."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._log = EditLog()
        self._rows = {mode: (array("i"), array("i")) for mode in FAILURE_MODES}
        self._worst: dict[str, list[tuple[int, Symptom]]] = {mode: [] for mode in FAILURE_MODES}

    def add(self, batch: list[Alignment]) -> None:
        self._log.add(batch)
        for alignment in batch:
            if symptoms := find_failures(alignment):
                self._record(alignment.row, symptoms)

    def _record(self, row: int, symptoms: list[Symptom]) -> None:
        explained: Counter[str] = Counter()
        for symptom in symptoms:
            explained[symptom.mode] += symptom.errors
            self._worst[symptom.mode].append((row, symptom))
        for mode, errors in explained.items():
            self._worst[mode] = nlargest(EXAMPLES, self._worst[mode], lambda each: each[1].errors)
            self._rows[mode][0].append(row)
            self._rows[mode][1].append(errors)

    def diagnosis(self, keywords: Sequence[KeywordRow]) -> Diagnosis:
        run, labels, errors = self._run, self._run.references.labels, self._run.tally.errors
        for row in flooded_rows(run):
            self._record(row, [Symptom("dropped_tokens", 0, 0, excerpt(run.outputs.texts[row]))])
        failures = {mode: self._failure(mode, labels) for mode in FAILURE_MODES}
        # The most frequent edits are those that grew most from none.
        substitutions, deletions, insertions = (
            tuple(
                Edit(said, heard, count, tuple(labels[row] for row in rows), tuple(rows))
                for said, heard, _, count, rows in grown
            )
            for grown, _ in largest_shifts(EditLog(), self._log).values()
        )
        worst = tuple(
            WorstUtterance(
                labels[row],
                row,
                run.tally.reference_words[row],
                errors[row],
                failures_of(row, failures),
                excerpt(run.references.texts[row]),
                excerpt(run.outputs.texts[row]),
            )
            for row in largest(errors)
        )
        return Diagnosis(
            sum(errors), failures, substitutions, deletions, insertions, worst, keywords, self._log
        )

    def _failure(self, mode: str, labels: list[str]) -> Failure:
        rows, errors = self._rows[mode]
        examples = tuple(Incident(labels[row], row, *found[1:]) for row, found in self._worst[mode])
        return Failure(FAILURE_MODES[mode], len(rows), sum(errors), examples, rows, errors)


def largest(values: Sequence[int]) -> list[int]:
    """Return the indices of the largest values above 0. Of equal ones, the earlier comes first."""
    return [n for n in nlargest(LISTED, range(len(values)), values.__getitem__) if values[n] > 0]
