"""The diagnosis of one run."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import chain, compress, count
from operator import attrgetter

from harness.diagnosis.edit_log import EditLog, largest_shifts
from harness.diagnosis.failures import FAILURE_MODES, find_failures, may_fail
from harness.diagnosis.failures import Incident as Incident
from harness.diagnosis.floods import flooded_rows
from harness.diagnosis.results import EXAMPLES, INTERNAL, LISTED, JsonRecord, excerpt
from harness.diagnosis.speakers import SpeakerDiagnosis, diagnose_speakers
from harness.scoring.run import Run
from harness.scoring.texts import TracedRows
from harness.transcripts.keywords import KeywordRow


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
    speakers: SpeakerDiagnosis | None
    keywords: Sequence[KeywordRow] = field(metadata=INTERNAL, repr=False)
    log: EditLog = field(metadata=INTERNAL, repr=False, compare=False)


def failures_of(row: int, failures: dict[str, Failure]) -> tuple[str, ...]:
    return tuple(name for name, failure in failures.items() if row in failure.rows)


class Examiner:
    """Reads one run's alignments as they stream by."""

    def __init__(self, run: Run) -> None:
        self._run, self._labels = run, run.references.labels
        self._log = EditLog()
        self._errors = {mode: Counter[int]() for mode in FAILURE_MODES}
        self._worst: dict[str, list[Incident]] = {mode: [] for mode in FAILURE_MODES}

    def add(self, batch: TracedRows) -> None:
        self._log.add(*batch)
        suspects = list(compress(count(), map(may_fail, batch.traced.operations)))
        for alignment in chain.from_iterable(self._run.texts.laid_out(batch, suspects)):
            for mode, incident in find_failures(alignment, self._labels[alignment.row]):
                self._record(mode, incident)

    def _record(self, mode: str, incident: Incident) -> None:
        self._errors[mode][incident.row] += incident.errors
        self._worst[mode] = nlargest(EXAMPLES, [*self._worst[mode], incident], attrgetter("errors"))

    def diagnosis(self, keywords: Sequence[KeywordRow]) -> Diagnosis:
        run, labels, errors = self._run, self._labels, self._run.tally.errors
        for row in flooded_rows(run):
            text = excerpt(run.outputs.texts[row])
            self._record("dropped_tokens", Incident(labels[row], row, 0, 0, text))
        failures = {mode: self._failure(mode) for mode in FAILURE_MODES}
        # The most frequent edits are those that grew most from none.
        s, d, i = (
            tuple(self._edit(*pair) for pair in grown)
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
        speakers = diagnose_speakers(run)
        return Diagnosis(sum(errors), failures, s, d, i, worst, speakers, keywords, self._log)

    def _edit(self, said: str, heard: str) -> Edit:
        return Edit(said, heard, *moved([], self._log.rows_of(said, heard), self._labels)[1:])

    def _failure(self, mode: str) -> Failure:
        rows, errors = array("i", self._errors[mode]), array("i", self._errors[mode].values())
        examples = tuple(self._worst[mode])
        return Failure(FAILURE_MODES[mode], len(rows), sum(errors), examples, rows, errors)


def moved(
    before: Iterable[int], after: Iterable[int], labels: list[str]
) -> tuple[int, int, tuple[str, ...], tuple[int, ...]]:
    """Return both runs' errors, and the ids and rows where they changed most in that direction.

    Each side lists the row of every error, or counts the errors of each row.
    """
    old, new = Counter(before), Counter(after)
    growth = new - old if new.total() >= old.total() else old - new
    rows = tuple(int(row) for row, _ in growth.most_common(EXAMPLES))
    return old.total(), new.total(), tuple(labels[row] for row in rows), rows


def largest(values: Sequence[int]) -> list[int]:
    """Return the indices of the largest values above 0. Of equal ones, the earlier comes first."""
    return [n for n in nlargest(LISTED, range(len(values)), values.__getitem__) if values[n] > 0]
