"""Gating, comparing and reporting, written once for files and for a database."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import partialmethod
from typing import Generic, TypeVar

from harness import comparison, views, workflow
from harness import gate as gating
from harness.comparison.where import Where, WhereInput
from harness.measures import select
from harness.scoring.run import Run
from harness.transcripts.errors import HarnessError
from harness.views.destination import StrPath
from harness.workflow.settings import as_names

Model = TypeVar("Model")
"""How a model is given: by its name in a project, and by its output in files."""

Contests = tuple[list["gating.Contest"], list[str]]
"""The runs to compare, and a sentence for each test set that is left out."""


class Workspace(ABC, Generic[Model]):
    """A place that holds test sets and runs. Subclasses only say how to fetch them."""

    @abstractmethod
    def _contests(
        self, candidate: Model, baseline: Model | None, testsets: list[str], policy: gating.Policy
    ) -> Contests: ...

    @abstractmethod
    def _runs(self, model: Model, testsets: list[str]) -> dict[str, Run]:
        """Return one model's run on each test set."""

    def _with_waiver(self, decision: gating.Decision) -> gating.Decision:
        return decision

    def _write_overview(
        self,
        out: StrPath,
        page: views.Page | None,
        testsets: list[str],
        measures: list[str],
        where: Where,
        by: list[str],
    ) -> None:
        raise HarnessError("name the candidate to report on: asr-harness report CANDIDATE ...")

    def history(
        self,
        testsets: Iterable[str] = (),
        measures: Iterable[str] = (),
        *,
        where: WhereInput = None,
    ) -> list[comparison.HistoryEntry]:
        """Return every run, by test set and oldest first. Files have no history."""
        return []

    def baselines_of(self, model: Model, testsets: Iterable[str] = ()) -> dict[str, str]:
        """Return the stored baseline of each of the model's test sets that has one."""
        return {}

    def gate(
        self,
        candidate: Model,
        baseline: Model | None = None,
        *,
        testsets: Iterable[str] = (),
        policy: workflow.PolicyInput = None,
        unit: str | None = None,
        measures: Iterable[str] = (),
        where: WhereInput = None,
        by: Iterable[str] = (),
        diagnose: bool = False,
        sensitivity: bool = False,
    ) -> gating.Decision:
        """Decide whether the candidate may replace the baseline, by default the stored one."""
        rules, shown = workflow.load_policy(policy), select(as_names(measures))
        options = gating.Options(
            unit, shown, diagnose, sensitivity, Where.parse(where), as_names(by)
        )
        if candidate is not None and rules.files:
            raise HarnessError(
                f"{rules.source} names the files to compare. Leave out the candidate, --baseline "
                "and --reference, or give another policy."
            )
        contests, left_out = self._contests(candidate, baseline, as_names(testsets), rules)
        return self._with_waiver(gating.decide(contests, rules, options, left_out))

    compare = partialmethod(gate, diagnose=True)
    """`gate`, with the diagnosis."""

    def report(
        self,
        out: StrPath,
        subject: gating.Decision | Model | None = None,
        page: views.Page | None = None,
        *,
        testsets: Iterable[str] = (),
        measures: Iterable[str] = (),
        where: WhereInput = None,
        by: Iterable[str] = (),
    ) -> None:
        """Write an HTML file: of a decision, of one model's errors, or of the whole project.

        A decision brings its own test sets, measures, `where` and `by`.
        """
        names, measures, by = as_names(testsets), as_names(measures), as_names(by)
        where = Where.parse(where)
        if subject is None:
            self._write_overview(out, page, names, measures, where, by)
        elif isinstance(subject, gating.Decision):
            history = self.history([each.name for each in subject.testsets], where=subject.where)
            views.write_comparison(out, subject, history, page)
        else:
            profiles = comparison.profile_runs(self._runs(subject, names), measures, where, by)
            history = self.history([each.testset for each in profiles], where=where)
            views.write_profiles(out, profiles, history, page, where)
