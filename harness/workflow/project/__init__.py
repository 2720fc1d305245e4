"""Whatever the command line can do to a database."""

from collections.abc import Iterable
from functools import partialmethod
from pathlib import Path
from typing import TYPE_CHECKING

from harness.formats import export_text
from harness.measures import select
from harness.store.database import Database
from harness.store.reader import reading
from harness.views.destination import StrPath
from harness.workflow.inputs import PolicyInput, as_names, load_policy
from harness.workflow.project.baselines import Baselines
from harness.workflow.project.export import results_text, run_text
from harness.workflow.project.runs import Runs
from harness.workflow.project.snapshot import take_snapshot
from harness.workflow.project.testsets import TestSets
from harness.workflow.project.upkeep import Upkeep

# What compares runs needs NumPy, which adding a run should not wait for.
if TYPE_CHECKING:
    from harness.comparison.trends import HistoryEntry, Leaderboard
    from harness.gate.decision import Decision
    from harness.views.html import Page


class Project:
    """A SQLite file or a PostgreSQL URL; by default `ASR_HARNESS_DB`, else `asr-harness.db`.

    It holds no connection, so it needs no closing and can be shared between threads.
    """

    def __init__(self, db: StrPath | None = None) -> None:
        self._database = Database(db)
        self.testsets = TestSets(self._database)
        self.runs = Runs(self._database)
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

    def gate(
        self,
        candidate: str,
        baseline: str | None = None,
        *,
        testsets: Iterable[str] = (),
        policy: PolicyInput = None,
        unit: str | None = None,
        measures: Iterable[str] = (),
        diagnose: bool = False,
        sensitivity: bool = False,
    ) -> "Decision":
        """May the candidate replace the baseline, which is by default the stored one?"""
        from harness.gate.decide import Options, decide
        from harness.gate.sensitivity import with_sensitivity
        from harness.workflow.project.contests import contests

        rules, options = load_policy(policy), Options(unit, select(as_names(measures)), diagnose)
        with take_snapshot(self._database) as snapshot:
            found, left_out = contests(snapshot, candidate, baseline, as_names(testsets), rules)
        decision = decide(found, rules, options, left_out)
        return with_sensitivity(decision, found, options) if sensitivity else decision

    compare = partialmethod(gate, diagnose=True)
    """`gate`, with the diagnosis."""

    def history(
        self, testsets: Iterable[str] = (), measures: Iterable[str] = ()
    ) -> "list[HistoryEntry]":
        """Every run, by test set and oldest first, with its change and any drift."""
        from harness.workflow.project.history import history

        with take_snapshot(self._database) as snapshot:
            return history(snapshot, as_names(testsets), select(as_names(measures)))

    def leaderboard(
        self, testsets: Iterable[str] = (), measures: Iterable[str] = ()
    ) -> "Leaderboard":
        from harness.comparison.trends import leaderboard

        chosen: list[str | None] = [*as_names(testsets)] or [None]
        return leaderboard([r for name in chosen for r in self.runs.list(None, name, measures)])

    def export(
        self, testset: str, model: str | None = None, results: bool = False, format: str = "jsonl"
    ) -> str:
        """A test set, a model's output, or the results for each utterance, as a file's text."""
        if model is None:
            return export_text(self.testsets.references(testset), format)
        if results:
            return results_text(self.runs.load(model, testset), format)
        return run_text(self._database, model, testset, format)

    def has_baseline(self, model: str, testsets: Iterable[str] = ()) -> bool:
        """Whether another model is the baseline of any of this one's test sets."""
        with reading(self._database) as store:
            names = as_names(testsets) or store.runs_of(model)
            return any(store.baselines.get(name, model) != model for name in names)

    def report(
        self,
        out: StrPath,
        subject: "Decision | str | None" = None,
        page: "Page | None" = None,
        *,
        testsets: Iterable[str] = (),
        measures: Iterable[str] = (),
    ) -> None:
        """Write an HTML file: of a decision, of one model's errors, or of the whole project."""
        from harness.views.html.pages import write_comparison, write_overview, write_profiles

        names, measures = as_names(testsets), as_names(measures)
        if subject is None:
            write_overview(out, self.history(names, measures), page)
        elif isinstance(subject, str):
            names = names or [run.testset for run in self.runs.list(subject)]
            profiles = [self.runs.show(subject, name, measures) for name in names]
            write_profiles(out, profiles, self.history(names), page)
        else:
            history = self.history([outcome.name for outcome in subject.testsets])
            write_comparison(out, subject, history, page)
