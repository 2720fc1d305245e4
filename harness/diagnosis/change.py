"""Why a candidate's errors differ from its baseline's."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import neg, sub

from harness.diagnosis.edit_log import largest_shifts
from harness.diagnosis.results import INTERNAL, JsonRecord, excerpt
from harness.diagnosis.single import Diagnosis, Failure, Incident, failures_of, largest, moved
from harness.diagnosis.speakers import SpeakerDiagnosis
from harness.scoring.run import Run
from harness.transcripts.keywords import KeywordRow


@dataclass(frozen=True)
class CountChange(JsonRecord):
    """A count of errors in both runs."""

    baseline: int
    candidate: int
    examples: tuple[str, ...]
    """The utterances where it changed most, in the direction of the whole."""
    rows: tuple[int, ...] = field(metadata=INTERNAL)

    @property
    def delta(self) -> int:
        return self.candidate - self.baseline

    def to_dict(self) -> dict[str, object]:
        return super().to_dict() | {"delta": self.delta}


@dataclass(frozen=True)
class EditChange(CountChange):
    reference: str
    hypothesis: str


@dataclass(frozen=True)
class KeywordChange(CountChange):
    """Its errors are its misses and its false alarms."""

    term: str
    said: int
    heard_as: str | None
    """What the worse run most often wrote for it; `None` if that run never missed it."""


@dataclass(frozen=True)
class FailureChange(CountChange):
    title: str
    baseline_utterances: int
    candidate_utterances: int
    share: float | None
    """Of the net change in errors. Below 0 if it moved the other way; `None` with no change."""
    incident: Incident | None
    """A bad case in one of the examples, from the run that has more of these errors."""


@dataclass(frozen=True)
class UtteranceChange(JsonRecord):
    id: str
    row: int = field(metadata=INTERNAL)
    reference_words: int
    baseline: int
    candidate: int
    delta: int
    failures: tuple[str, ...]
    """In the run that is worse here."""
    reference: str
    """The start of the raw text."""
    baseline_text: str
    candidate_text: str


@dataclass(frozen=True)
class ChangeDiagnosis(JsonRecord):
    delta: int
    """In errors, candidate minus baseline."""
    failures: dict[str, FailureChange]
    other: int
    """The part of `delta` that no failure mode explains."""
    grew: dict[str, tuple[EditChange, ...]]
    """Under "substitutions", "deletions" and "insertions"."""
    shrank: dict[str, tuple[EditChange, ...]]
    keywords_worse: tuple[KeywordChange, ...]
    keywords_better: tuple[KeywordChange, ...]
    utterances_worse: int
    utterances_better: int
    worse: tuple[UtteranceChange, ...]
    better: tuple[UtteranceChange, ...]
    speakers: dict[str, SpeakerDiagnosis | None] | None
    """Under "baseline" and "candidate", if either has speakers."""


def diagnose_change(
    baseline_run: Run, old: Diagnosis, candidate_run: Run, new: Diagnosis
) -> ChangeDiagnosis:
    """Explain the difference between two diagnosed runs on one test set."""
    labels = candidate_run.references.labels
    delta = new.errors - old.errors
    failures = {
        name: _failure(old.failures[name], failure, delta, labels)
        for name, failure in new.failures.items()
    }

    def edit(pair: tuple[str, str]) -> EditChange:
        return EditChange(*moved(old.log.rows_of(*pair), new.log.rows_of(*pair), labels), *pair)

    shifts = largest_shifts(old.log, new.log)
    deltas = list(map(sub, candidate_run.tally.errors, baseline_run.tally.errors))
    runs = baseline_run, candidate_run
    speakers = {"baseline": old.speakers, "candidate": new.speakers}
    return ChangeDiagnosis(
        delta,
        failures,
        delta - sum(failure.delta for failure in failures.values()),
        {kind: tuple(map(edit, grew)) for kind, (grew, _) in shifts.items()},
        {kind: tuple(map(edit, shrank)) for kind, (_, shrank) in shifts.items()},
        _keywords(old.keywords, new.keywords, 1, labels),
        _keywords(old.keywords, new.keywords, -1, labels),
        sum(each > 0 for each in deltas),
        sum(each < 0 for each in deltas),
        tuple(_utterance(row, *runs, new, labels) for row in largest(deltas)),
        tuple(_utterance(row, *runs, old, labels) for row in largest(list(map(neg, deltas)))),
        speakers if any(speakers.values()) else None,
    )


def _failure(old: Failure, new: Failure, delta: int, labels: list[str]) -> FailureChange:
    before, after = (dict(zip(f.rows, f.row_errors, strict=True)) for f in (old, new))
    share = (new.errors - old.errors) / delta + 0.0 if delta else None  # Never -0.0.
    counts = moved(before, after, labels)
    worse = new if new.errors >= old.errors else old
    incident = next((each for each in worse.examples if each.row in counts[3]), None)
    return FailureChange(*counts, new.title, old.utterances, new.utterances, share, incident)


def _keywords(
    baseline: Sequence[KeywordRow], candidate: Sequence[KeywordRow], sign: int, labels: list[str]
) -> tuple[KeywordChange, ...]:
    """Return the terms whose errors grew most, or with a `sign` of -1 shrank most."""
    old, new = ({row.term: row for row in table} for table in (baseline, candidate))
    # A term that was never said is only in the table of a run that made it up.
    absent = KeywordRow("", 0, 0, 0, ())
    pairs = [(old.get(term, absent), new.get(term, absent)) for term in sorted(old | new)]
    changes = []
    for n in largest([sign * (len(b.error_rows) - len(a.error_rows)) for a, b in pairs]):
        before, after = pairs[n]
        worse = after if sign > 0 else before
        counts = moved(before.error_rows, after.error_rows, labels)
        heard_as = worse.heard_as[0][0] if worse.heard_as else None
        changes.append(KeywordChange(*counts, worse.term, worse.said, heard_as))
    return tuple(changes)


def _utterance(
    row: int, baseline: Run, candidate: Run, worse: Diagnosis, labels: list[str]
) -> UtteranceChange:
    before, after = baseline.tally[row], candidate.tally[row]
    return UtteranceChange(
        labels[row],
        row,
        after.reference_words,
        before.errors,
        after.errors,
        after.errors - before.errors,
        failures_of(row, worse.failures),
        excerpt(candidate.references.texts[row]),
        excerpt(baseline.outputs.texts[row]),
        excerpt(candidate.outputs.texts[row]),
    )
