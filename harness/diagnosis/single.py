"""The diagnosis of one run."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import TYPE_CHECKING

from harness.diagnosis.failures import FAILURE_MODES, Symptom, find_failures
from harness.diagnosis.results import EXAMPLES, INTERNAL, LISTED, Result, excerpt
from harness.scoring.run import Run
from harness.transcripts.alignment import Alignment
from harness.transcripts.keywords import KeywordRow

if TYPE_CHECKING:
    from harness.diagnosis.edit_log import EditLog


@dataclass(frozen=True)
class Incident(Result):
    """One failure in one place."""

    id: str
    row: int = field(metadata=INTERNAL)
    errors: int
    position: int
    """The number of reference words before it."""
    text: str
    """The words that were lost, or those that were made up."""


@dataclass(frozen=True)
class Failure(Result):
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
class Edit(Result):
    reference: str
    """Empty for an insertion."""
    hypothesis: str
    """Empty for a deletion."""
    count: int
    examples: tuple[str, ...]
    rows: tuple[int, ...] = field(metadata=INTERNAL)
    """Of the examples."""


@dataclass(frozen=True)
class Utterance(Result):
    id: str
    row: int = field(metadata=INTERNAL)
    reference_words: int
    errors: int
    failures: tuple[str, ...]
    reference: str
    """The start of the raw text."""
    hypothesis: str


@dataclass(frozen=True)
class Diagnosis(Result):
    errors: int
    failures: dict[str, Failure]
    substitutions: tuple[Edit, ...]
    deletions: tuple[Edit, ...]
    insertions: tuple[Edit, ...]
    worst: tuple[Utterance, ...]
    keywords: Sequence[KeywordRow] = field(metadata=INTERNAL, repr=False)
    log: "EditLog" = field(metadata=INTERNAL, repr=False, compare=False)


def failures_of(row: int, failures: dict[str, Failure]) -> tuple[str, ...]:
    return tuple(name for name, failure in failures.items() if row in failure)


class Examiner:
    """Reads one run's alignments as they stream by."""

    def __init__(self, run: Run) -> None:
        from harness.diagnosis.edit_log import EditLog

        self._run = run
        self._log = EditLog()
        self._rows = {mode: (array("i"), array("i")) for mode in FAILURE_MODES}
        self._worst: dict[str, list[tuple[int, Symptom]]] = {mode: [] for mode in FAILURE_MODES}

    def add(self, batch: list[Alignment]) -> None:
        self._log.add(batch)
        for alignment in batch:
            if findings := find_failures(alignment):
                self._record(alignment.row, findings)
        for worst in self._worst.values():
            worst[:] = nlargest(EXAMPLES, worst, key=lambda each: each[1].errors)

    def _record(self, row: int, findings: list[Symptom]) -> None:
        explained: Counter[str] = Counter()
        for finding in findings:
            explained[finding.mode] += finding.errors
            self._worst[finding.mode].append((row, finding))
        for mode, errors in explained.items():
            self._rows[mode][0].append(row)
            self._rows[mode][1].append(errors)

    def diagnosis(self, keywords: Sequence[KeywordRow]) -> Diagnosis:
        from harness.diagnosis.edit_log import EditLog, largest_shifts

        run, labels, errors = self._run, self._run.references.labels, self._run.tally.errors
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
            Utterance(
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
    """The indices of the largest values above 0. Of equal ones, the earlier comes first."""
    return [n for n in nlargest(LISTED, range(len(values)), values.__getitem__) if values[n] > 0]
