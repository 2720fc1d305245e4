"""Gating the test sets whose files a policy names, without a database."""

from collections.abc import Iterable
from typing import cast

from harness.comparison import WhereInput
from harness.formats import Source
from harness.gate import Contest, Decision, Policy, Role
from harness.scoring.run import Run
from harness.transcripts.errors import HarnessError, unknown
from harness.workflow.files import Files
from harness.workflow.policy import PolicyInput
from harness.workflow.settings import ScoringOptions
from harness.workflow.workspace import Contests, Workspace


def compare_testsets(
    policy: PolicyInput = None,
    *,
    testsets: Iterable[str] = (),
    unit: str | None = None,
    measures: Iterable[str] = (),
    where: WhereInput = None,
    by: Iterable[str] = (),
    diagnose: bool = False,
    sensitivity: bool = False,
) -> Decision:
    """Give one verdict on all the test sets whose files the policy names."""
    return PolicyFiles().gate(
        None,
        testsets=testsets,
        policy=policy,
        unit=unit,
        measures=measures,
        where=where,
        by=by,
        diagnose=diagnose,
        sensitivity=sensitivity,
    )


class PolicyFiles(Workspace[None]):
    """The test sets whose files a policy names. It names the outputs too, so no model is given."""

    def _contests(
        self, candidate: None, baseline: None, testsets: list[str], policy: Policy
    ) -> Contests:
        if not policy.files:
            raise HarnessError(
                "name the candidate, as in `asr-harness gate v13`, or give a policy that names "
                "each test set's reference, baseline and candidate files."
            )
        for name in testsets:
            if name not in policy.testsets:
                raise unknown("test set", name, policy.testsets, policy.source)
        found, left_out = [], []
        for name, rules in policy.testsets.items():
            if rules.role == Role.SKIP:
                left_out.append(f"{name} is left out: {policy.source} skips it.")
            elif testsets and name not in testsets:
                left_out.append(f"{name} is left out by --testset.")
            elif name in policy.files:
                found.append(_contest(name, policy))
            else:
                raise HarnessError(
                    f"{policy.source} has rules for {name!r} but does not name its files. Give it "
                    'reference, baseline and candidate, or role = "skip".'
                )
        return found, left_out

    def _runs(self, model: None, testsets: list[str]) -> dict[str, Run]:
        return {}


def _contest(name: str, policy: Policy) -> Contest:
    own = policy.files[name]
    references = Source(own.reference, metadata=own.metadata, uem=own.uem)
    options = cast(ScoringOptions, own.scoring)
    files = Files(references, options, own.missing, own.extra, {}, own.processing_time)
    return files.contest(name, own.candidate, own.baseline, policy)
