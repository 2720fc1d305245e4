"""The gate's decision: the verdict, each test set's figures, and where they changed."""

from collections import Counter
from collections.abc import Iterator, Mapping

from harness.comparison.runs import Comparison, MeasureChange
from harness.gate.decision import Decision
from harness.gate.outcome import Finding, Outcome
from harness.transcripts.errors import plural
from harness.transcripts.wording import confidence, edits, percent, points, probability, rate, span
from harness.views.blocks import Block, Heading, TableBlock, TableRow
from harness.views.results.diagnosis import failure_changes, utterance_changes, word_changes
from harness.views.results.meaning import meaning_blocks
from harness.views.results.plain import cautions, two_bounds
from harness.views.results.score import measure_tables
from harness.views.results.slices import WORST_SLICES, part_table
from harness.views.results.speakers import speaker_blocks
from harness.views.terminal.screen import show


def show_verdict(decision: Decision) -> None:
    headline = Heading(f"{decision.label.upper()}: {decision.headline}", tone(decision))
    show([headline, cautions(decision), decision.notes])


def show_decision(decision: Decision) -> None:
    show_verdict(decision)
    for outcome in decision.testsets:
        heading = Heading(f"{outcome.name}: {outcome.label}", tone(outcome))
        show([heading, *outcome_blocks(outcome, decision)], continued=True)
        show(_causes(outcome), continued=True)
    show([sensitivity_table(decision)], continued=True)


def tone(result: Decision | Outcome | Finding) -> str:
    """Return the verdict whose colour the result has. Only a true pass is green."""
    return "inconclusive" if result.let_through else result.verdict.value


def deciding(outcome: Outcome) -> Comparison:
    """Return the comparison with the pinned release if that is what failed, else the baseline's."""
    failed = tone(outcome) != "pass" and outcome.findings[0].text.startswith("against the pinned")
    return outcome.pinned if outcome.pinned and failed else outcome.comparison


def roles(outcome: Outcome) -> dict[str, str]:
    """Return what each model of an outcome is to it, the baseline first."""
    compared = outcome.comparison
    found = {compared.baseline.run.model: "baseline"}
    if outcome.pinned:
        found.setdefault(outcome.pinned.baseline.run.model, "pinned release")
    return found | {compared.candidate.run.model: f"candidate: {outcome.label}"}


def summary_table(decision: Decision) -> TableBlock:
    rows = []
    for outcome in decision.testsets:
        compared, change = outcome.comparison, outcome.comparison.difference
        rates = rate(outcome.baseline), rate(outcome.candidate)
        moved = ("", "") if compared.silence else (points(change.delta), span(change.interval))
        rows.append(
            TableRow(
                (outcome.name, outcome.label, outcome.candidate.title, *rates, *moved),
                ("testset", outcome.name),
                tone=tone(outcome),
            )
        )
    header = "test set", "verdict", "rate", "baseline", "candidate", "points", "interval"
    return TableBlock("", header, rows, "lllrrrr")


def outcome_blocks(outcome: Outcome, decision: Decision) -> Iterator[Block]:
    """Yield one test set's figures and reasons. They quote no transcript."""
    compared = outcome.comparison
    # The headline has given the first reason of the first test set.
    findings = outcome.findings[outcome is decision.testsets[0] :]
    yield _score_table(outcome)
    yield [
        f"{probability(compared.difference.p_value)} for worse; "
        f"unit: {compared.unit} ({compared.units:,}); signature: {outcome.candidate.signature}",
        *(f"{finding.label}: {finding.text}" for finding in findings),
        *two_bounds(compared, outcome.rules),
        *outcome.notes,
    ]
    yield measure_table(compared.measures, outcome)
    yield part_table(
        f"Largest changes by {compared.unit}", compared.contributors, outcome.candidate
    )
    worse = [part for part in compared.worst_slices() if part.added_errors > 0]
    first = max(sum(part.flagged for part in worse), WORST_SLICES if outcome.diagnosis else 0)
    yield part_table("Slices that got worse", worse[:first], outcome.candidate)
    if fields := Counter(part.field for part in compared.worst_slices() if part.too_few_units):
        counts = ", ".join(f"{plural(n, 'slice')} of {field}" for field, n in fields.items())
        yield f"Too few units ({compared.unit}) to test: {counts}."


def measure_table(measures: Mapping[str, MeasureChange], outcome: Outcome) -> TableBlock:
    rows = []
    for name, each in measures.items():
        if name == outcome.candidate.rate:
            continue
        tested = each.difference
        values = each.measure.show(each.baseline), each.measure.show(each.candidate), each.change
        unit = f" by {each.unit}" if each.unit not in ("", outcome.comparison.unit) else ""
        sure = (span(tested.interval), probability(tested.p_value) + unit) if tested else ("", "")
        way = "higher" if each.measure.higher_is_better else "lower"
        undefined = each.baseline is None and each.candidate is None
        remark = f"needs {each.measure.needs}" if undefined else f"{way} is better"
        rows.append(TableRow((name, *values, *sure), remark=f"{each.measure.title}: {remark}"))
    header = "measure", "baseline", "candidate", "change", "interval", "test for worse"
    return TableBlock("Other measures", header, rows, "lrrrr")


def sensitivity_table(decision: Decision) -> TableBlock:
    rows = [
        TableRow((name, *row.cells[:-1]), tone=row.tone)
        for name, other in decision.sensitivity.items()
        for row in summary_table(other).rows
    ]
    depends = "depends" if decision.depends_on_normalizer else "does not depend"
    header = "normalizer", "test set", "verdict", "rate", "baseline", "candidate", "points"
    return TableBlock(f"The verdict {depends} on the normalizer.", header, rows, "llllrrr")


def _causes(outcome: Outcome) -> Iterator[Block]:
    """Yield why a test set changed, if it was diagnosed. This quotes transcripts."""
    if not (why := outcome.diagnosis):
        return
    sides = outcome.comparison.baseline, outcome.comparison.candidate
    if outcome.candidate.rate != "der":
        yield from (failure_changes(why), *word_changes(why), *meaning_blocks(sides))
        yield from (*measure_tables(sides[-1].analysis), *utterance_changes(why))
    yield from speaker_blocks([(side.run.model, side.diagnosis) for side in sides])


def _score_table(outcome: Outcome) -> TableBlock:
    compared, change = outcome.comparison, outcome.comparison.difference
    sides = [
        ("baseline", compared.baseline, change.baseline_interval),
        ("candidate", compared.candidate, change.candidate_interval),
    ]
    if pinned := outcome.pinned:
        sides.insert(0, ("pinned", pinned.baseline, pinned.difference.baseline_interval))
    rows = []
    for role, side, interval in sides:
        sure = "" if compared.silence else span(interval, percent)
        rows.append((role, side.run.model, rate(side.score), sure, edits(side.score)))
    if not compared.silence:
        rows.append(("change", "points", points(change.delta), span(change.interval), ""))
    header = "", "", outcome.candidate.title, f"{confidence(compared.level)} interval", ""
    return TableBlock("", header, [TableRow(row) for row in rows], "llrr")
