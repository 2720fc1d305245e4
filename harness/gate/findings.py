"""Each rule of a policy, applied to one comparison. Thresholds are compared as exact fractions."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from statistics import NormalDist

from harness.comparison.difference import Difference
from harness.comparison.runs import Comparison
from harness.diagnosis.floods import flooded_rows, suspect_rows
from harness.gate.outcome import Finding
from harness.gate.policy import Amount, Rules, Verdict
from harness.stats.permutation import units_needed
from harness.transcripts.errors import plural
from harness.transcripts.wording import percent, points, probability

NAMED_COLLAPSES = 3
FLOODED_SHARE = Fraction(2, 100)
"""Of the utterances. Real speech is that full of fillers in fewer."""


@dataclass(frozen=True)
class PairedTest:
    """One rate of one comparison that the gate tests."""

    title: str
    change: Difference
    tolerance: Amount
    margin: Amount
    unit: str
    level: float
    show: Callable[[float], str] = percent
    show_change: Callable[[float], str] = lambda delta: f"{points(delta)} points"


def paired_tests(compared: Comparison, rules: Rules) -> Iterator[PairedTest]:
    shared = rules.tolerance, rules.margin, compared.unit, compared.level
    if compared.silence:
        title = "the number of words per silent utterance"
        yield PairedTest(title, compared.difference, *shared, "{:.3g}".format, "{:+.3g}".format)
    else:
        yield PairedTest(compared.candidate.score.title, compared.difference, *shared)
    for name, rule in rules.measures.items():
        if change := (measured := compared.measures[name]).difference:
            tolerance, margin = rule.tolerance or rules.tolerance, rule.margin or rules.margin
            yield PairedTest(name, change, tolerance, margin, measured.unit, compared.level)


def judge_rate(test: PairedTest, significant: bool, tests: int, rules: Rules) -> Finding:
    change = test.change
    regressed = significant and change.loss > test.tolerance.of(change.baseline)
    moved = _moved(test, regressed)
    if regressed:
        sure = f"{probability(change.p_value)} over {plural(change.units, test.unit)}"
        return Finding(Verdict.REGRESSED, f"{moved}, which is significantly worse ({sure}).")
    margin = test.margin.of(change.baseline)
    step = test.show_change(float(margin)).lstrip("+")
    if change.nowhere_worse:
        return Finding(Verdict.PASS, f"{moved}, and no utterance got worse.")
    if change.worst_loss is None:
        why = f"{plural(change.units, test.unit)} cannot bound the change"
    elif max(change.loss, Fraction(change.worst_loss)) < margin:
        return Finding(Verdict.PASS, f"{moved}, so a regression of {step} is ruled out.")
    else:
        why = f"a regression of {step} is not ruled out ({probability(change.p_value)})"
    return _undecided(f"{moved}, and {why}; {_more_data(test, tests)}", rules.inconclusive)


def _undecided(text: str, counts_as: Verdict) -> Finding:
    """Return an inconclusive finding under the verdict that the policy gives it."""
    if counts_as != Verdict.INCONCLUSIVE:
        counted = "a pass" if counts_as == Verdict.PASS else "a failure"
        text += f"; the policy counts this inconclusive result as {counted}"
    return Finding(counts_as, f"{text}.", let_through=counts_as == Verdict.PASS)


def _moved(test: PairedTest, regressed: bool) -> str:
    """Say how the rate moved: with its interval if it regressed, else with the deciding bound."""
    change = test.change
    old, new = test.show(float(change.baseline)), test.show(float(change.candidate))
    if change.loss == 0:
        return f"{test.title} stayed at {old}"
    size, confidence = test.show_change(change.delta), f"{100 * (1 - test.level):g}%"
    if regressed and change.interval:
        low, high = (test.show_change(end).split()[0] for end in change.interval)
        size += f", {confidence} interval {low} to {high}"
    elif change.worst_loss is not None:
        worst = -change.worst_loss if change.higher_is_better else change.worst_loss
        size += f", at worst {test.show_change(worst).split()[0]} with {confidence} confidence"
    return f"{test.title} {'rose' if change.delta > 0 else 'fell'} from {old} to {new} ({size})"


def _more_data(test: PairedTest, tests: int) -> str:
    """Say how many units would decide the test, if the estimate held."""
    change, level = test.change, test.level / tests
    if change.worst_loss is None:
        return f"it takes at least {plural(units_needed(level), test.unit)}, and likely more"
    loss, margin = float(change.loss), float(test.margin.of(change.baseline))
    # The bound's distance from the estimate shrinks with the root of the number of units.
    reach, z = change.worst_loss - loss, NormalDist().inv_cdf
    factors = [(reach / (margin - loss)) ** 2] if loss < margin else []
    if change.loss > test.tolerance.of(change.baseline):
        factors.append((reach / loss * z(level) / z(test.level)) ** 2)
    if not factors:
        return "no amount of data would decide it under this margin and tolerance"
    needed = max(math.ceil(1.2 * change.units * max(min(factors), 1)), units_needed(level))
    rough = math.ceil(needed / (step := 10 ** max(0, len(str(needed)) - 2))) * step
    return (
        f"about {plural(rough, test.unit)} instead of {change.units:,} "
        f"({rough / change.units:.1f} times the data) should decide it"
    )


def judge_limits(compared: Comparison, rules: Rules) -> Iterator[Finding]:
    """Yield a finding for each hard limit. These need no test."""
    candidate = compared.candidate
    if rules.max_wer is not None and candidate.score.reference_words:
        rate = compared.difference.candidate
        yield _limit(candidate.score.title, rate, rules.max_wer, "ceiling", percent)
    for name, rule in rules.measures.items():
        each = compared.measures[name]
        if each.candidate is None:  # Only a test set that informs gets here with one undefined.
            continue
        value = each.difference.candidate if each.difference else Fraction(str(each.candidate))
        for kind, limit in (("floor", rule.min), ("ceiling", rule.max)):
            if limit is not None:
                yield _limit(name, value, limit, kind, each.measure.show)
    for name, cap in rules.failures.items():
        count = candidate.diagnosis.failures[name].utterances
        over = count > cap.of(candidate.score.utterances)
        yield Finding(
            Verdict.REGRESSED if over else Verdict.PASS,
            f"{name} shows in {plural(count, 'utterance')}, "
            f"{'over' if over else 'within'} the cap of {cap}.",
        )


def _limit(
    title: str, value: Fraction, limit: Fraction, kind: str, show: Callable[[float], str]
) -> Finding:
    broken = value > limit if kind == "ceiling" else value < limit
    side = "within" if not broken else "over" if kind == "ceiling" else "under"
    return Finding(
        Verdict.REGRESSED if broken else Verdict.PASS,
        f"{title} is {show(float(value))}, {side} the {kind} of {show(float(limit))}.",
    )


def judge_slices(compared: Comparison, rules: Rules) -> Iterator[Finding]:
    """Yield a finding for each gated slice that is significantly worse or past the margin."""
    for part in compared.slices:
        if part.field not in rules.slices:
            continue
        old = Fraction(part.baseline.errors, part.baseline.reference_words or part.utterances)
        rise = Fraction(part.added_errors, part.utterances) if part.rise is None else part.rise
        subject, units = f"the gated slice {part.name}", plural(part.units, part.unit)
        if part.flagged and rise > rules.tolerance.of(old):
            sure = f"{probability(part.p_value)} over {units}"
            text = f"{subject} is significantly worse: {part.summary} ({sure})."
            yield Finding(Verdict.REGRESSED, text)
        elif not part.flagged and rise > rules.margin.of(old):
            text = f"{subject} went from {part.summary}, and {units} cannot tell whether by chance"
            yield _undecided(text, rules.inconclusive)


def judge_breakdowns(compared: Comparison, rules: Rules) -> Iterator[Finding]:
    """Yield the failures that the error rate hides: collapses, and floods of dropped tokens."""
    verdict = rules.collapse
    if verdict == Verdict.INCONCLUSIVE and rules.inconclusive == Verdict.REGRESSED:
        verdict = Verdict.REGRESSED
    if found := compared.collapses:
        named = [f"{part.name} ({part.summary})" for part in found[:NAMED_COLLAPSES]]
        more = f" and {len(found) - len(named):,} more" if len(found) > len(named) else ""
        yield _undecided(f"recognition collapsed for {', '.join(named)}{more}", verdict)
    old, new = compared.baseline.run, compared.candidate.run
    least = FLOODED_SHARE * len(new.references)
    # Suspects are found without the normalizer, and are seldom that many.
    if len(new.cached(suspect_rows)) >= least:
        before, after = len(flooded_rows(old)), len(flooded_rows(new))
        if after - before >= least:
            counts = f"{plural(after, 'utterance')}, against the baseline's {before:,}"
            yield _undecided(f"fillers or tags, which are not scored, flood {counts}", verdict)
