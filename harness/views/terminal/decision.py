"""The gate's decision on the terminal."""

import textwrap
from collections.abc import Sequence

from harness.comparison.runs import Comparison
from harness.comparison.slices import Part, Slice
from harness.gate.decision import Decision, Outcome
from harness.gate.policy import Verdict
from harness.transcripts.errors import plural
from harness.transcripts.wording import edits, percent, points, probability, rate_name, span
from harness.views.terminal.analysis import show_change
from harness.views.terminal.screen import say, table

COLOURS = {Verdict.PASS: "green", Verdict.INCONCLUSIVE: "yellow", Verdict.REGRESSED: "red"}
WORST_SLICES = 8


def show_verdict(decision: Decision) -> None:
    say(f"{decision.verdict.upper()}: {decision.headline}", colour=COLOURS[decision.verdict])


def show_decision(decision: Decision) -> None:
    show_verdict(decision)
    for outcome in decision.testsets:
        _show_outcome(outcome, stated=outcome is decision.testsets[0])
    if decision.left_out:
        say("", *decision.left_out)
    if decision.sensitivity:
        _show_sensitivity(decision)


def _show_outcome(outcome: Outcome, stated: bool) -> None:
    """`stated`: the headline has given its first reason."""
    compared, change = outcome.comparison, outcome.comparison.difference
    say("", f"{outcome.name}: {outcome.label}", colour=COLOURS[outcome.verdict])
    sides = [
        ("baseline", compared.baseline, change.baseline_interval),
        ("candidate", compared.candidate, change.candidate_interval),
    ]
    if pinned := outcome.pinned:
        sides.insert(0, ("pinned", pinned.baseline, pinned.difference.baseline_interval))
    rows = [
        (role, s.run.model, percent(s.score.wer), span(interval, percent), edits(s.score))
        for role, s, interval in sides
    ]
    rows.append(("change", "points", points(change.delta), span(change.interval), ""))
    if compared.silence:
        rows = [(role, model, rate, "", counts) for role, model, rate, _, counts in rows[:-1]]
    confidence = f"{100 * (1 - compared.level):g}% interval"
    table(("", "", rate_name(outcome.candidate.token), confidence, ""), rows, "llrr", indent=2)
    say(
        f"  {probability(change.p_value)} for worse; unit: {compared.unit} ({compared.units:,}); "
        f"signature: {outcome.candidate.signature}"
    )
    reasons = [f"{finding.verdict}: {finding.text}" for finding in outcome.findings[stated:]]
    for line in (*reasons, *outcome.notes):
        say(f"  {line}")
    _show_measures(compared)
    _show_where(compared, all_slices=outcome.diagnosis is not None)
    if outcome.diagnosis:
        show_change(outcome.diagnosis)


def _show_measures(compared: Comparison) -> None:
    rows = [
        (
            *(name, each.measure.show(each.baseline), each.measure.show(each.candidate)),
            each.change,
            span(each.difference.interval) if each.difference else "",
            probability(each.difference.p_value) if each.difference else "",
        )
        for name, each in compared.measures.items()
    ]
    if rows:
        say("")
        table(("measure", "baseline", "candidate", "change", "interval", ""), rows, "lrrrr", 2)


def _show_where(compared: Comparison, all_slices: bool) -> None:
    _show_parts(f"Largest changes by {compared.unit}", compared.contributors)
    flagged = [part for part in compared.slices if part.flagged]
    worse = [part for part in compared.worst_slices() if part.added_errors > 0]
    shown = worse[: max(WORST_SLICES, len(flagged))] if all_slices else worse[: len(flagged)]
    _show_parts("Slices that got worse", shown)
    untested: dict[str, int] = {}
    for part in compared.slices:
        if part.too_few_units and part.field != compared.unit:
            untested[part.field] = untested.get(part.field, 0) + 1
    if untested:
        counts = ", ".join(f"{plural(n, 'slice')} of {field}" for field, n in untested.items())
        say("", *textwrap.wrap(f"Too few units ({compared.unit}) to test: {counts}.", 100))


def _show_parts(title: str, parts: Sequence[Part]) -> None:
    if parts:
        say("", title)
        table(
            ("", "N", "baseline", "candidate", "errors", ""),
            (
                (
                    part.name,
                    f"{part.baseline.reference_words:,}",
                    percent(part.baseline.wer),
                    percent(part.candidate.wer),
                    f"{part.added_errors:+,}",
                    part.status if isinstance(part, Slice) else "",
                )
                for part in parts
            ),
            "lrrrr",
            indent=2,
        )


def _show_sensitivity(decision: Decision) -> None:
    depends = "depends" if decision.depends_on_normalizer else "does not depend"
    say("", f"The verdict {depends} on the normalizer.")
    table(
        ("normalizer", "test set", "baseline", "candidate", "points", "verdict"),
        (
            (
                *(name, outcome.name, percent(outcome.baseline.wer)),
                percent(outcome.candidate.wer),
                "" if outcome.comparison.silence else points(outcome.comparison.difference.delta),
                outcome.label,
            )
            for name, other in decision.sensitivity.items()
            for outcome in other.testsets
        ),
        "llrrr",
        indent=2,
    )
