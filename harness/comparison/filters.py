"""Choosing the runs that a history or a leaderboard shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from fnmatch import fnmatchcase

from harness.comparison.where import Where
from harness.transcripts.errors import HarnessError
from harness.transcripts.records import RunRecord


@dataclass(frozen=True)
class HistoryFilter:
    last: int | None = None
    """How many runs of each test set, counted after the other conditions."""
    since: str | date | None = None
    models: Sequence[str] = ()
    """Patterns such as `nightly-*`, of which a model must match one."""
    meta: Mapping[str, object] = field(default_factory=dict)
    """For each key, the value that a run must have, or a list of values."""
    where: Where = field(default_factory=Where)

    def __post_init__(self) -> None:
        if self.last is not None and self.last < 1:
            raise HarnessError(f"--last takes a number from 1 up, not {self.last}.")

    @property
    def start(self) -> datetime:
        """The earliest time that is shown. One without a zone is in UTC."""
        try:
            start = datetime.fromisoformat(str(self.since or date.min))
        except ValueError:
            raise HarnessError(
                f"--since takes a date such as 2026-03-01, not {self.since!r}."
            ) from None
        return start if start.tzinfo else start.replace(tzinfo=UTC)

    def matching(self, runs: Sequence[RunRecord]) -> list[RunRecord]:
        """Return the runs of the chosen models and metadata, whatever their time."""
        meta = Where.parse(self.meta).values
        return [
            run
            for run in runs
            if any(run.model == each or fnmatchcase(run.model, each) for each in self.models or "*")
            and all(run.meta.get(key) in values for key, values in meta.items())
        ]

    def shown(self, runs: Sequence[RunRecord]) -> list[RunRecord]:
        """Return the runs that meet every condition, from those of one test set in order."""
        start = self.start
        return [run for run in self.matching(runs) if run.created >= start][-(self.last or 0) :]
