"""Whatever the command line can do to a database."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from harness import comparison, gate, workflow
from harness.formats import export_text
from harness.measures import select
from harness.store.database import Database
from harness.store.reader import reading
from harness.views.destination import StrPath
from harness.workflow.project.baselines import Baselines
from harness.workflow.project.export import results_text, run_text
from harness.workflow.project.snapshot import take_snapshot
from harness.workflow.project.testsets import TestSets
from harness.workflow.project.transcribe import TranscribingRuns
from harness.workflow.project.upkeep import Upkeep
from harness.workflow.settings import as_names
from harness.workflow.workspace import Contests, Workspace


class Project(Workspace[str]):
    """A SQLite file or a PostgreSQL URL; by default `ASR_HARNESS_DB`, else `asr-harness.db`.

    It holds no connection, so it needs no closing and can be shared between threads.
    """

    def __init__(self, db: StrPath | None = None) -> None:
        self._database = Database(db)
        self.testsets = TestSets(self._database)
        self.runs = TranscribingRuns(self._database)
        self.baselines = Baselines(self._database)
        self.db = Upkeep(self._database)

    def __repr__(self) -> str:
        return f"Project({self.name!r})"

    @property
    def name(self) -> str:
        """The path or the address, without any password."""
        return self._database.name

    @property
    def path(self) -> Path | None:
        return self._database.backend.path

    def _contests(
        self, candidate: str, baseline: str | None, testsets: list[str], policy: gate.Policy
    ) -> Contests:
        with take_snapshot(self._database) as snapshot:
            return workflow.contests(snapshot, candidate, baseline, testsets, policy)

    def _profiles(
        self, model: str, testsets: list[str], measures: list[str]
    ) -> list[comparison.Profile]:
        names = testsets or [run.testset for run in self.runs.list(model)]
        return [self.runs.show(model, name, measures) for name in names]

    def history(
        self, testsets: Iterable[str] = (), measures: Iterable[str] = ()
    ) -> list[comparison.HistoryEntry]:
        with take_snapshot(self._database) as snapshot:
            return workflow.history(snapshot, as_names(testsets), select(as_names(measures)))

    def leaderboard(
        self, testsets: Iterable[str] = (), measures: Iterable[str] = ()
    ) -> comparison.Leaderboard:
        """Return the models, ranked by their average WER."""
        chosen: list[str | None] = [*as_names(testsets)] or [None]
        runs = [run for name in chosen for run in self.runs.list(None, name, measures)]
        return comparison.leaderboard(runs)

    def review(
        self,
        testset: str,
        out: StrPath,
        limit: int = 200,
        *,
        audio: bool = True,
        audio_root: StrPath | None = None,
    ) -> int:
        """Write the page for correcting suspected references, and return its number of passages."""
        return workflow.review_testset(self._database, testset, out, limit, audio, audio_root)

    def export(
        self, testset: str, model: str | None = None, results: bool = False, format: str = "jsonl"
    ) -> str:
        """Return a file's text: of a test set, a model's output or each utterance's results."""
        if model is None:
            return export_text(self.testsets.references(testset), format)
        if results:
            return results_text(self.runs.load(model, testset), format)
        return run_text(self._database, model, testset, format)

    def has_baseline(self, model: str, testsets: Iterable[str] = ()) -> bool:
        with reading(self._database) as store:
            names = as_names(testsets) or store.runs_of(model)
            return any(store.baselines.get(name, model) != model for name in names)
