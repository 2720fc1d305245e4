"""Gating, comparing and reporting, written once for files and for a database."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import partialmethod
from typing import Generic, TypeVar

from harness import comparison, views, workflow
from harness import gate as gating
from harness.measures import select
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
    def _profiles(
        self, model: Model, testsets: list[str], measures: list[str]
    ) -> list[comparison.Profile]: ...

    @abstractmethod
    def history(
        self, testsets: Iterable[str] = (), measures: Iterable[str] = ()
    ) -> list[comparison.HistoryEntry]:
        """Return every run, by test set and oldest first, with its change and any drift."""

    @abstractmethod
    def has_baseline(self, model: Model, testsets: Iterable[str] = ()) -> bool:
        """Return whether another model is the baseline of any of this one's test sets."""

    def gate(
        self,
        candidate: Model,
        baseline: Model | None = None,
        *,
        testsets: Iterable[str] = (),
        policy: workflow.PolicyInput = None,
        unit: str | None = None,
        measures: Iterable[str] = (),
        diagnose: bool = False,
        sensitivity: bool = False,
    ) -> gating.Decision:
        """Decide whether the candidate may replace the baseline, by default the stored one."""
        rules = workflow.load_policy(policy)
        options = gating.Options(unit, select(as_names(measures)), diagnose, sensitivity)
        contests, left_out = self._contests(candidate, baseline, as_names(testsets), rules)
        return gating.decide(contests, rules, options, left_out)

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
    ) -> None:
        """Write an HTML file: of a decision, of one model's errors, or of the whole project."""
        names, measures = as_names(testsets), as_names(measures)
        if subject is None:
            views.write_overview(out, self.history(names, measures), page)
        elif isinstance(subject, gating.Decision):
            history = self.history([outcome.name for outcome in subject.testsets])
            views.write_comparison(out, subject, history, page)
        else:
            profiles = self._profiles(subject, names, measures)
            history = self.history([each.testset for each in profiles])
            views.write_profiles(out, profiles, history, page)
