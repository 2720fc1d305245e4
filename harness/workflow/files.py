"""Comparing models from their files or texts, without a database."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Unpack

from harness import views
from harness.comparison import RunRanking, Where, WhereInput, profile_run, rank_runs
from harness.gate import Contest, Decision, Policy
from harness.scoring.run import Run
from harness.transcripts.errors import HarnessError, first_few
from harness.transcripts.model import SPEAKER
from harness.views.destination import StrPath
from harness.workflow.inputs import Column, Texts
from harness.workflow.policy import PolicyInput
from harness.workflow.scores import file_name, score_each
from harness.workflow.settings import ScoringOptions, as_names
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
    processing_time: float | None = None,
    where: WhereInput = None,
    by: Iterable[str] = (),
    diagnose: bool = False,
    sensitivity: bool = False,
    **options: Unpack[ScoringOptions],
) -> Decision:
    """Decide whether the candidate may replace the baseline.

    `testset` says which of the policy's test sets the references are. `processing_time` is the
    candidate's.
    """
    columns = {**(metadata or {}), **({} if speakers is None else {SPEAKER: speakers})}
    measures = options.pop("measures", None) or ()
    return Files(references, options, missing, extra, columns, processing_time).gate(
        candidate,
        baseline,
        testsets=[testset] if testset else [],
        policy=policy,
        unit=unit,
        measures=measures,
        where=where,
        by=by,
        diagnose=diagnose,
        sensitivity=sensitivity,
    )


def rank(
    references: Texts,
    outputs: Mapping[str, Texts],
    *,
    metadata: Mapping[str, Column] | None = None,
    unit: str | None = None,
    missing: str = "refuse",
    extra: str = "refuse",
    where: WhereInput = None,
    by: Iterable[str] = (),
    **options: Unpack[ScoringOptions],
) -> RunRanking:
    """Rank the named outputs with intervals and ties, and within each value of a field in `by`."""
    if not isinstance(outputs, Mapping) or not outputs:
        raise HarnessError("give the outputs to rank as {model: texts or a file's Path}.")
    only = Where.parse(where)
    scored = score_each(references, outputs, options, missing, extra, metadata)
    runs = [replace(only.narrow(run), model=n) for n, run in zip(outputs, scored, strict=True)]
    return rank_runs(runs, unit, as_names(by))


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
    processing_time: float | None = None
    """The candidate's."""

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
        return [self.contest(name, candidate, baseline, policy)], []

    def contest(self, name: str, candidate: Texts, baseline: Texts, policy: Policy) -> Contest:
        """Score the candidate, the baseline and any release that the policy pins."""
        outputs = {"baseline": baseline, "candidate": candidate}
        if pinned := policy.rules(name).pinned:
            outputs["pinned"] = policy.locate(pinned)
        old, new, *others = self._scored(outputs)
        if not len(new.references):
            raise HarnessError("nothing to compare: there are no references.")
        if new.outputs.origin and new.outputs.origin == old.outputs.origin:
            raise HarnessError(
                f"{new.outputs.source} is both the candidate and the baseline, so there is "
                "nothing to compare. Give the new model's output as the candidate."
            )
        return Contest(name, old, new, others[0] if others else None)

    def _runs(self, model: Texts, testsets: list[str]) -> dict[str, Run]:
        return {self._name(testsets): self._scored({"candidate": model})[0]}

    def _name(self, testsets: list[str]) -> str:
        if len(testsets) > 1:
            raise HarnessError("with --reference, --testset names the one test set. Give it once.")
        return testsets[0] if testsets else file_name(self.references, "references")

    def _scored(self, outputs: Mapping[str, Texts]) -> list[Run]:
        times = None if self.processing_time is None else {"candidate": self.processing_time}
        pairing = self.missing, self.extra, self.metadata, times
        return score_each(self.references, outputs, self.options, *pairing)
