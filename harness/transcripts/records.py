"""What a project knows about its test sets, runs, baselines and decisions, without their text."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

from harness.transcripts.counts import Score
from harness.transcripts.errors import plural
from harness.transcripts.wording import unpaired


@dataclass(frozen=True)
class TestSetRecord:
    name: str
    version: int
    created: datetime
    """When this version was stored."""
    source: str
    utterances: int
    reference_words: int
    fields: list[str]
    language: str
    normalizer: str
    signature: str
    measures: tuple[str, ...]
    runs: int
    baseline: str | None
    user: str
    """Who stored this version. Release 0.1 did not keep that."""
    changes: list[str]
    """What differs from the version before."""
    changed_rows: int
    """How many utterances this version added, removed or changed."""
    audio_root: str | None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"created": self.created.isoformat()}


@dataclass(frozen=True)
class RunRecord:
    model: str
    testset: str
    testset_version: int
    created: datetime
    source: str
    notes: str
    meta: dict[str, str]
    trained_on: bool
    processing_time: float | None
    is_baseline: bool
    was_baseline: bool
    """Now or at any time before."""
    score: Score | None
    """`None` while the run is not comparable."""
    lacking: int
    """Ids that the test set gained after the run was added. With any, it is not comparable."""

    @property
    def wer(self) -> float | None:
        return self.score.wer if self.score else None

    @property
    def rtfx(self) -> float | None:
        return self.score.measures.get("rtfx") if self.score else None

    @property
    def marks(self) -> list[str]:
        """What must be said wherever its score is."""
        marks = ["baseline"] if self.is_baseline else ["former baseline"] * self.was_baseline
        marks += ["trained on it"] * self.trained_on
        gaps = unpaired(self.score) if self.score else f"lacks {plural(self.lacking, 'new id')}"
        return [*marks, gaps] if gaps else marks

    def to_dict(self) -> dict[str, Any]:
        """Flat, so that it is also a score object."""
        own = {name: value for name, value in vars(self).items() if name != "score"}
        score = self.score.to_dict() if self.score else {"wer": None}
        return own | {"created": self.created.isoformat(), "comparable": not self.lacking} | score


@dataclass(frozen=True)
class BaselineRecord:
    """One line of the audit trail."""

    testset: str
    model: str | None
    """`None` where the baseline's run was removed."""
    created: datetime
    user: str
    reason: str
    current: bool

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"created": self.created.isoformat()}


@dataclass(frozen=True)
class Rescored:
    """A run's score before and after its test set changed."""

    before: RunRecord
    after: RunRecord


@dataclass(frozen=True)
class Update:
    testset: TestSetRecord
    changes: list[str]
    """What differs from the version before. If empty, no version was stored."""
    runs: list[Rescored]

    def to_dict(self) -> dict[str, Any]:
        runs = [
            {"model": m.after.model, "before": m.before.to_dict(), "after": m.after.to_dict()}
            for m in self.runs
        ]
        return self.testset.to_dict() | {"changes": self.changes, "rescored": runs}


@dataclass(frozen=True)
class Event:
    """Something that happened to a test set and may explain a change in its history."""

    testset: str
    created: datetime
    kind: str
    """One of "version", "baseline" and "replaced"."""
    text: str
    user: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"created": self.created.isoformat()}


@dataclass(frozen=True)
class DecidedTestSet:
    """One test set of a recorded decision, as it was then."""

    name: str
    version: int
    verdict: str
    baseline_model: str
    baseline: dict[str, Any]
    candidate: dict[str, Any]
    """Each is the run's score as JSON, with the name of its file."""
    run_ids: list[int]
    policy: dict[str, str]
    """The rules that applied, in words."""


@dataclass(frozen=True)
class DecisionRecord:
    """A verdict of the gate, or its waiver. It outlives the runs and test sets that it names."""

    model: str
    verdict: str
    original_verdict: str
    summary: str
    policy: str | None
    """The path of the policy's file."""
    testsets: list[DecidedTestSet]
    notes: list[str]
    fingerprint: str
    reason: str | None = None
    """Only a waiver has one."""
    user: str = ""
    created: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def label(self) -> str:
        waived = self.verdict != self.original_verdict
        return f"{self.verdict} (was {self.original_verdict})" if waived else self.verdict

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"created": self.created.isoformat()}
