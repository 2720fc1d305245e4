"""What the gate is handed for each test set."""

from dataclasses import dataclass, field, replace

from harness.comparison.where import on_rows
from harness.pairing.outputs import Paired
from harness.scoring.run import Run, score_runs
from harness.scoring.signatures import signature_of
from harness.stats.sample import Ints
from harness.transcripts.errors import HarnessError


@dataclass(frozen=True)
class Contest:
    """The runs to compare on one test set, from files or from a database."""

    name: str
    baseline: Run
    candidate: Run
    pinned: Run | None = None
    version: int | None = None
    best_earlier: tuple[str, Ints] | None = None
    """The best model that was this test set's baseline before, and its errors and N by row."""
    trained_on: list[str] = field(default_factory=list)

    @property
    def runs(self) -> list[Run]:
        return [run for run in (self.baseline, self.candidate, self.pinned) if run]

    def on_rows(self, rows: list[int]) -> "Contest":
        """Return the contest on some of its utterances. It then says nothing about drift."""
        old, new, *pinned = (on_rows(run, rows) for run in self.runs)
        return replace(
            self, baseline=old, candidate=new, pinned=next(iter(pinned), None), best_earlier=None
        )

    def allows(self, normalizer: str) -> bool:
        """Return whether a normalizer is installed and serves the test set's languages."""
        run = self.candidate
        try:
            signature_of(run.references, replace(run.settings, normalizer=normalizer))
        except HarnessError:
            return False
        return True

    def under(self, normalizer: str) -> "Contest":
        """Return the contest with its runs scored under another normalizer."""
        outputs = [
            (run.model, Paired(run.outputs, run.absent, run.extra, run.processing_time))
            for run in self.runs
        ]
        settings = replace(self.candidate.settings, normalizer=normalizer, measures=())
        baseline, candidate, *pinned = score_runs(self.candidate.references, outputs, settings)
        return Contest(self.name, baseline, candidate, pinned[0] if pinned else None)
