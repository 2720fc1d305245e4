"""The one place where verdicts are decided."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from harness.comparison.attribution import ATTRIBUTION_MEASURES, has_attribution
from harness.comparison.compare import compare_runs
from harness.comparison.difference import main_rows
from harness.comparison.runs import AnalyzedRun, Comparison
from harness.comparison.slices import fields_by_testset
from harness.comparison.trends import Drift, drift_from
from harness.comparison.units import UTTERANCE, choose_unit, field_named
from harness.comparison.where import Where
from harness.diagnosis import diagnose_change
from harness.formats.names import as_spelled_in
from harness.gate.checks import check_contests, check_gating, check_limits
from harness.gate.contest import Contest
from harness.gate.decision import Decision
from harness.gate.findings import (
    judge_breakdowns,
    judge_limits,
    judge_rate,
    judge_slices,
    paired_tests,
)
from harness.gate.outcome import Finding, Outcome
from harness.gate.policy import Policy, Role, Rules
from harness.measures import get_measure, select
from harness.normalizers import NAMES
from harness.stats.holm import significant


@dataclass(frozen=True)
class Options:
    unit: str | None = None
    measures: Sequence[str] = ()
    """Shown beside those of the test set and the policy."""
    diagnose: bool = False
    sensitivity: bool = False
    """Decide under each built-in normalizer too."""
    where: Where = field(default_factory=Where)
    by: Sequence[str] = ()
    """Fields to slice by, whatever their values."""


def decide(
    contests: Sequence[Contest], policy: Policy, options: Options, left_out: Sequence[str] = ()
) -> Decision:
    """Return the gate's verdict. `left_out` has a sentence for each test set not compared."""
    check_contests(contests, policy, left_out)
    if where := options.where:
        references = {each.name: each.candidate.references for each in contests}
        rows = where.rows({name: (own.fields, len(own)) for name, own in references.items()})
        unmatched = (name for name in references if name not in rows)
        left_out = [*left_out, *(f"{n} is left out: no utterance has {where}." for n in unmatched)]
        contests = [each.on_rows(rows[each.name]) for each in contests if each.name in rows]
        check_gating(contests, policy, left_out)
    fields_by_testset(options.by, {c.name: c.candidate.references.fields for c in contests})
    decision = _decide(contests, policy, options, left_out)
    others = {
        name: _decide([each.under(name) for each in contests], policy, Options(options.unit))
        for name in (NAMES if options.sensitivity else ())
        if all(each.allows(name) for each in contests)
    }
    return replace(decision, sensitivity=others, where=options.where)


def _decide(
    contests: Sequence[Contest], policy: Policy, options: Options, left_out: Sequence[str] = ()
) -> Decision:
    gating = [each for each in contests if policy.rules(each.name).role == Role.GATE]
    # The tests that can fail the gate share one correction. A set that only informs stands alone.
    outcomes = _judge_family(gating, policy, options)
    outcomes.sort(key=lambda each: each.name)
    outcomes.sort(
        key=lambda o: (o.findings[0].severity, o.comparison.difference.loss), reverse=True
    )
    for contest in contests:
        if policy.rules(contest.name).role == Role.INFORM:
            outcomes += _judge_family([contest], policy, options)
    return Decision(policy, outcomes, list(left_out))


def _judge_family(contests: list[Contest], policy: Policy, options: Options) -> list[Outcome]:
    rules = [_rules_for(contest, policy) for contest in contests]
    count = sum(
        (2 if contest.pinned else 1)
        * (1 + sum(bool(get_measure(name).ratio) for name in r.measures))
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
        return [*rates, *judge_slices(comparison, r), *judge_breakdowns(comparison, r)]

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
    """Compare the candidate with the baseline, then with any pinned release."""
    measures = select([*contest.candidate.settings.measures, *options.measures, *rules.measures])
    if all(map(has_attribution, contest.runs)):
        measures = select([*measures, *ATTRIBUTION_MEASURES])
    candidate = AnalyzedRun.of(
        contest.candidate, measures, options.diagnose or bool(rules.failures)
    )
    baselines = [AnalyzedRun.of(contest.baseline, measures, options.diagnose)]
    baselines += [AnalyzedRun.of(contest.pinned, measures)] if contest.pinned else []
    if rules.role == Role.GATE:
        check_limits(contest.name, rules, candidate, baselines)
    fields = contest.candidate.references.fields
    if unit := options.unit or rules.unit:
        unit = field_named(unit, [*fields, UTTERANCE], f"{contest.name} to use as the unit")
    shown = [as_spelled_in(fields, name) for name in options.by]
    return [
        compare_runs(baseline, candidate, rules.significance, tests, unit, rules.slices, shown)
        for baseline in baselines
    ]


def _drift(contest: Contest, compared: Comparison) -> Drift | None:
    if contest.best_earlier is None:
        return None
    model, best = contest.best_earlier
    references = contest.candidate.references
    unit = choose_unit(references.fields, [], len(references), compared.level, compared.unit)
    return drift_from(
        model, unit.sums(best), unit.sums(main_rows(contest.candidate)), compared.level
    )
