"""Whatever the command line can do to a database."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path

from harness import comparison, gate, views, workflow
from harness.comparison.where import Where, WhereInput
from harness.formats import export_text
from harness.measures import select
from harness.scoring.run import Run
from harness.store.database import Database
from harness.store.reader import reading
from harness.views.destination import StrPath
from harness.workflow.project.baselines import Baselines
from harness.workflow.project.decisions import Decisions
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
        self.decisions = Decisions(self._database, self.gate)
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

    def _runs(self, model: str, testsets: list[str]) -> dict[str, Run]:
        with take_snapshot(self._database) as snapshot:
            names = testsets or snapshot.store.runs_of(model)
            return {name: snapshot.run(snapshot.store.run(model, name)) for name in names}

    def _with_waiver(self, decision: gate.Decision) -> gate.Decision:
        return self.decisions.with_waiver(decision)

    def _write_overview(
        self,
        out: StrPath,
        page: views.Page | None,
        testsets: list[str],
        measures: list[str],
        where: Where,
        by: list[str],
    ) -> None:
        only, chosen = comparison.HistoryFilter(where=where), select(measures)
        with take_snapshot(self._database) as snapshot:
            history = workflow.history(snapshot, testsets, chosen, only)
            board = workflow.leaderboard(snapshot, testsets, chosen, only, by=by)
            covered = testsets or ([] if where else list(snapshot.store.testsets))
        views.write_overview(out, history, board, page, covered, chosen, where)

    def history(
        self,
        testsets: Iterable[str] = (),
        measures: Iterable[str] = (),
        *,
        where: WhereInput = None,
        last: int | None = None,
        since: str | date | None = None,
        models: Iterable[str] = (),
        meta: Mapping[str, object] | None = None,
        unit: str | None = None,
    ) -> list[comparison.HistoryEntry]:
        """Return the runs by test set and oldest first, with their steps, spikes and events.

        `where` chooses utterances. `last`, `since`, `models` (patterns) and `meta` choose runs.
        """
        only = comparison.HistoryFilter(
            last, since, as_names(models), meta or {}, Where.parse(where)
        )
        names, chosen = as_names(testsets), select(as_names(measures))
        with take_snapshot(self._database) as snapshot:
            return workflow.history(snapshot, names, chosen, only, unit)

    def leaderboard(
        self,
        testsets: Iterable[str] = (),
        measures: Iterable[str] = (),
        *,
        where: WhereInput = None,
        last: int | None = None,
        since: str | date | None = None,
        models: Iterable[str] = (),
        meta: Mapping[str, object] | None = None,
        unit: str | None = None,
        by: Iterable[str] = (),
    ) -> comparison.Leaderboard:
        """Return the models ranked by their average WER, and within each value of a field in `by`.

        The other arguments are those of `history`.
        """
        only = comparison.HistoryFilter(
            last, since, as_names(models), meta or {}, Where.parse(where)
        )
        names, chosen = as_names(testsets), select(as_names(measures))
        with take_snapshot(self._database) as snapshot:
            return workflow.leaderboard(snapshot, names, chosen, only, unit, as_names(by))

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

    def baselines_of(self, model: str, testsets: Iterable[str] = ()) -> dict[str, str]:
        with reading(self._database) as store:
            names = as_names(testsets) or store.runs_of(model)
            return {name: store.baselines[name] for name in names if name in store.baselines}
