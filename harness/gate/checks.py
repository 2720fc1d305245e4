"""What the gate refuses to judge, because a pass would mean nothing."""

from collections.abc import Sequence
from dataclasses import replace

from harness.comparison.runs import AnalyzedRun
from harness.comparison.slices import LENGTH
from harness.formats.names import as_spelled_in
from harness.gate.contest import Contest
from harness.gate.policy import Policy, Role, Rules
from harness.measures import get_measure
from harness.scoring.mispairing import refuse_mispaired
from harness.transcripts.errors import HarnessError, plural, unknown

COPY_ERRORS = 100
"""No real model is perfect, to the letter, where the baseline makes this many errors."""
SILENCE_MARKS = 5
"""References of silence may hold a few different words that say so, such as NOSPEECH."""


def check_contests(contests: Sequence[Contest], policy: Policy, left_out: Sequence[str]) -> None:
    """Raise unless some test set gates and every run is a model's own output for its references."""
    gating = check_gating(contests, policy, left_out)
    _check_slices(gating, policy)
    for run in (run for contest in contests for run in contest.runs):
        refuse_mispaired(run)
    for contest in gating:
        _check_words_are_left(contest)
        if not policy.rules(contest.name).allow_copy:
            _check_not_a_copy(contest)


def check_gating(
    contests: Sequence[Contest], policy: Policy, left_out: Sequence[str]
) -> list[Contest]:
    """Return the contests that gate. There must be one."""
    gating = [each for each in contests if policy.rules(each.name).role == Role.GATE]
    if not gating:
        raise HarnessError(
            " ".join([f"nothing to compare: under {policy.source} no test set gates.", *left_out])
            + ' Give the role "gate" to one that can vouch for the candidate.'
        )
    return gating


def check_limits(
    testset: str, rules: Rules, candidate: AnalyzedRun, baselines: Sequence[AnalyzedRun]
) -> None:
    """Raise if the policy sets a limit on something that these runs have no value for."""
    if rules.max_wer is not None and not candidate.score.reference_words:
        raise HarnessError(
            f"the policy sets max_wer, but the references of {testset} hold no words. Check that "
            "the right column was read, or set max_wer = false for a test set without words."
        )
    for name in rules.measures:
        for side in [candidate, *baselines] if get_measure(name).ratio else [candidate]:
            if side.analysis.values[name] is None:
                raise HarnessError(
                    f"the policy gates {name}, which is undefined for {side.run.model} on "
                    f"{testset}. It needs {get_measure(name).needs}. Supply that, or set "
                    f'measures."{name}" = false for this test set.'
                )


def _check_words_are_left(contest: Contest) -> None:
    """Raise if `drop` has turned speech into a test of silence."""
    run = contest.candidate
    if run.settings.drop and not run.tally.total.reference_words:
        words = replace(run.settings, drop=()).get_normalizer().words
        if len({word for text in run.references.texts for word in words(text)}) > SILENCE_MARKS:
            raise HarnessError(
                f"--drop leaves no word in the references of {contest.name}, so there is nothing "
                "to compare. Give a pattern that matches only what is not speech."
            )


def _check_not_a_copy(contest: Contest) -> None:
    run, baseline = contest.candidate, contest.baseline.tally.total
    pairs = zip(run.references.texts, run.outputs.texts, strict=True)
    copied = all(said.split() == heard.split() for said, heard in pairs)
    if copied and baseline.reference_words and baseline.errors >= COPY_ERRORS:
        raise HarnessError(
            f"{run.model} repeats the references of {contest.name} letter for letter, where the "
            f"baseline makes {plural(baseline.errors, 'error')}. Check that it holds the model's "
            "output. If it does, set allow_copy = true in the policy."
        )


def _check_slices(contests: list[Contest], policy: Policy) -> None:
    """Raise for a gated field that none of the test sets under that rule has."""
    having = {each.name: {LENGTH, *each.candidate.references.fields} for each in contests}
    for name in having:
        for wanted in policy.rules(name).slices:
            sharing = [other for other in having if wanted in policy.rules(other).slices]
            known = set().union(*(having[other] for other in sharing))
            if as_spelled_in(known, wanted) not in known:
                where = f"{', '.join(sharing)}, though {policy.source} gates its slices"
                raise unknown("field", wanted, known, where)
