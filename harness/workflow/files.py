"""Comparing models from their files or texts, without a database."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Unpack

from harness import views
from harness.comparison import HistoryEntry, Profile, profile_run
from harness.gate import Contest, Decision, Policy
from harness.scoring.run import Run
from harness.transcripts.errors import HarnessError, first_few
from harness.transcripts.model import SPEAKER
from harness.views.destination import StrPath
from harness.workflow.inputs import Column, Texts
from harness.workflow.policy import PolicyInput
from harness.workflow.scores import file_name, score_each
from harness.workflow.settings import ScoringOptions
from harness.workflow.workspace import Contests, Workspace


def compare(
    references: Texts,
    baseline: Texts,
    candidate: Texts,
    speakers: Column | None = None,
    *,
    metadata: Mapping[str, Column] | None = None,
    policy: PolicyInput = None,
    unit: str | None = None,
    testset: str | None = None,
    missing: str = "refuse",
    extra: str = "refuse",
    diagnose: bool = False,
    sensitivity: bool = False,
    **options: Unpack[ScoringOptions],
) -> Decision:
    """Decide whether the candidate may replace the baseline.

    `testset` says which of the policy's test sets the references are.
    """
    columns = {**(metadata or {}), **({} if speakers is None else {SPEAKER: speakers})}
    measures = options.pop("measures", None) or ()
    return Files(references, options, missing, extra, columns).gate(
        candidate,
        baseline,
        testsets=[testset] if testset else [],
        policy=policy,
        unit=unit,
        measures=measures,
        diagnose=diagnose,
        sensitivity=sensitivity,
    )


def write_report(subject: Decision | Run, out: StrPath, page: views.Page | None = None) -> None:
    """Write a decision, or the error analysis of one run, as an HTML file."""
    if isinstance(subject, Run):
        views.write_profiles(out, [profile_run(subject.references.source, subject)], [], page)
    else:
        views.write_comparison(out, subject, [], page)


@dataclass
class Files(Workspace[Texts]):
    """One test set that is read when it is needed. A model is given as its output."""

    references: Texts
    options: ScoringOptions
    missing: str = "refuse"
    extra: str = "refuse"
    metadata: Mapping[str, Column] = field(default_factory=dict)

    def history(
        self, testsets: Iterable[str] = (), measures: Iterable[str] = ()
    ) -> list[HistoryEntry]:
        return []

    def has_baseline(self, model: Texts, testsets: Iterable[str] = ()) -> bool:
        return False

    def _contests(
        self, candidate: Texts, baseline: Texts | None, testsets: list[str], policy: Policy
    ) -> Contests:
        if baseline is None:
            raise HarnessError("with --reference, give the baseline's file: --baseline FILE.")
        name = self._name(testsets)
        if policy.testsets and name not in policy.testsets:
            raise HarnessError(
                f"{policy.source} has rules for {first_few(list(policy.testsets))} and none for "
                f"{name!r}. Say which test set these references are with --testset NAME. For the "
                "general rules, give it an empty table [testsets.NAME]."
            )
        outputs = {"baseline": baseline, "candidate": candidate}
        if pinned := policy.rules(name).pinned:
            outputs["pinned"] = Path(policy.locate(pinned))
        old, new, *others = self._runs(outputs)
        if not len(new.references):
            raise HarnessError("nothing to compare: there are no references.")
        if new.outputs.origin and new.outputs.origin == old.outputs.origin:
            raise HarnessError(
                f"{new.outputs.source} is both the candidate and the baseline, so there is "
                "nothing to compare. Give the new model's output as the candidate."
            )
        return [Contest(name, old, new, others[0] if others else None)], []

    def _profiles(self, model: Texts, testsets: list[str], measures: list[str]) -> list[Profile]:
        return [profile_run(self._name(testsets), self._runs({"output": model})[0], measures)]

    def _name(self, testsets: list[str]) -> str:
        if len(testsets) > 1:
            raise HarnessError("with --reference, --testset names the one test set. Give it once.")
        return testsets[0] if testsets else file_name(self.references, "references")

    def _runs(self, outputs: Mapping[str, Texts]) -> list[Run]:
        pairing = self.missing, self.extra, self.metadata
        return score_each(self.references, outputs, self.options, *pairing)
