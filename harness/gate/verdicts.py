"""The one place where verdicts are decided."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec

from harness.comparison.runs import AnalyzedRun, Comparison, compare_runs
from harness.comparison.slices import LENGTH
from harness.comparison.trends import Drift, Trend
from harness.comparison.units import UTTERANCE
from harness.diagnosis import diagnose_change
from harness.formats.names import as_spelled_in
from harness.gate.contest import Contest
from harness.gate.decision import Decision, Finding, Outcome
from harness.gate.findings import (
    judge_collapses,
    judge_limits,
    judge_rate,
    judge_slices,
    paired_tests,
)
from harness.gate.policy import Policy, Role, Rules
from harness.measures import MEASURES, select
from harness.normalizers import NAMES
from harness.stats.holm import significant
from harness.transcripts.errors import HarnessError, unknown


@dataclass(frozen=True)
class Options:
    unit: str | None = None
    measures: Sequence[str] = ()
    """Shown beside those of the test set and the policy."""
    diagnose: bool = False
    sensitivity: bool = False
    """Decide under each built-in normalizer too."""


def decide(
    contests: Sequence[Contest], policy: Policy, options: Options, left_out: Sequence[str] = ()
) -> Decision:
    """Return the gate's verdict. `left_out` has a sentence for each test set not compared."""
    decision = _decide(contests, policy, options, left_out)
    others = {
        name: _decide([each.under(name) for each in contests], policy, Options(options.unit))
        for name in (NAMES if options.sensitivity else ())
        if name != "whisper" or find_spec("whisper_normalizer")
    }
    return replace(decision, sensitivity=others)


def _decide(
    contests: Sequence[Contest], policy: Policy, options: Options, left_out: Sequence[str] = ()
) -> Decision:
    gating = [each for each in contests if policy.rules(each.name).role == Role.GATE]
    if not gating:
        raise HarnessError(
            f"nothing to compare: under {policy.source} none of these test sets gates. "
            'Give at least one the role "gate".'
        )
    _check_slices(gating, policy)
    # The tests that can fail the gate share one correction. A set that only informs stands alone.
    outcomes = _judge_family(gating, policy, options)
    outcomes.sort(key=lambda each: each.name)
    outcomes.sort(
        key=lambda o: (o.findings[0].severity, o.comparison.difference.loss), reverse=True
    )
    for contest in contests:
        if policy.rules(contest.name).role == Role.INFORM:
            outcomes += _judge_family([contest], policy, options)
    return Decision(contests[0].candidate.model, policy, outcomes, list(left_out))


def _judge_family(contests: list[Contest], policy: Policy, options: Options) -> list[Outcome]:
    rules = [_rules_for(contest, policy) for contest in contests]
    count = sum(
        (2 if contest.pinned else 1) * (1 + sum(bool(MEASURES[name].ratio) for name in r.measures))
        for contest, r in zip(contests, rules, strict=True)
    )
    compared = [_compare(c, r, options, count) for c, r in zip(contests, rules, strict=True)]
    tests = [
        test
        for comparisons, r in zip(compared, rules, strict=True)
        for comparison in comparisons
        for test in paired_tests(comparison, r)
    ]
    rejected = iter(significant([t.change.p_value for t in tests], [t.level for t in tests]))

    def judge(comparison: Comparison, r: Rules) -> list[Finding]:
        rates = [judge_rate(t, next(rejected), count, r) for t in paired_tests(comparison, r)]
        return [*rates, *judge_slices(comparison, r), *judge_collapses(comparison, r)]

    outcomes = []
    for contest, r, (main, *pinned) in zip(contests, rules, compared, strict=True):
        findings = [*judge(main, r), *judge_limits(main, r)]
        for other in pinned:
            against = f"against the pinned {other.baseline.run.model}, "
            findings += [replace(each, text=against + each.text) for each in judge(other, r)]
        old, new = main.baseline, main.candidate
        outcomes.append(
            Outcome(
                contest.name,
                contest.version,
                r,
                main,
                sorted(findings, key=lambda finding: finding.severity, reverse=True),
                pinned[0] if pinned else None,
                _drift(contest, main),
                contest.trained_on,
                diagnose_change(old.run, old.diagnosis, new.run, new.diagnosis)
                if options.diagnose
                else None,
            )
        )
    return outcomes


def _rules_for(contest: Contest, policy: Policy) -> Rules:
    rules, fields = policy.rules(contest.name), contest.candidate.references.fields
    return replace(rules, slices=tuple(as_spelled_in(fields, name) for name in rules.slices))


def _compare(contest: Contest, rules: Rules, options: Options, tests: int) -> list[Comparison]:
    """Against the baseline, then against the pinned release."""
    measures = select([*contest.candidate.settings.measures, *options.measures, *rules.measures])
    candidate = AnalyzedRun.of(
        contest.candidate, measures, options.diagnose or bool(rules.failures)
    )
    baselines = [AnalyzedRun.of(contest.baseline, measures, options.diagnose)]
    baselines += [AnalyzedRun.of(contest.pinned, measures)] if contest.pinned else []
    for name in rules.measures if rules.role == Role.GATE else ():
        for side in [candidate, *baselines] if MEASURES[name].ratio else [candidate]:
            if side.analysis.values[name] is None:
                raise HarnessError(
                    f"the policy gates {name}, which is undefined for {side.run.model} on "
                    f"{contest.name}. It needs {MEASURES[name].needs}. Supply that, or set "
                    f"measures.{name} = false for this test set."
                )
    unit = options.unit or rules.unit
    known = [*contest.candidate.references.fields, UTTERANCE]
    if unit and (unit := as_spelled_in(known, unit)) not in known:
        raise unknown("field", unit, known, f"{contest.name} to use as the unit")
    return [
        compare_runs(baseline, candidate, rules.significance, tests, unit, rules.slices)
        for baseline in baselines
    ]


def _check_slices(contests: list[Contest], policy: Policy) -> None:
    """A misspelt field would gate nothing. One that only some test sets have gates those."""
    having = {each.name: {LENGTH, *each.candidate.references.fields} for each in contests}
    for name in having:
        for wanted in policy.rules(name).slices:
            sharing = [other for other in having if wanted in policy.rules(other).slices]
            known = set().union(*(having[other] for other in sharing))
            if as_spelled_in(known, wanted) not in known:
                where = f"{', '.join(sharing)}, though {policy.source} gates its slices"
                raise unknown("field", wanted, known, where)


def _drift(contest: Contest, compared: Comparison) -> Drift | None:
    if contest.best_earlier is None:
        return None
    model, tally = contest.best_earlier
    references = contest.candidate.references
    trend = Trend(references.fields, len(references), compared.level, compared.unit)
    return trend.drift(model, trend.sums(tally), trend.sums(contest.candidate.tally))
