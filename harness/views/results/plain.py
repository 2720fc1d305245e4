"""What a result means, for a reader who knows none of its terms."""

import re
from collections.abc import Iterable, Iterator, Sequence

from harness.comparison.profile import Profile
from harness.comparison.runs import Comparison
from harness.comparison.trends import HistoryEntry
from harness.gate.decision import Decision
from harness.gate.outcome import Outcome
from harness.gate.policy import Rules, Verdict
from harness.transcripts.counts import Score
from harness.transcripts.errors import plural
from harness.transcripts.wording import (
    confidence,
    listed,
    main_value,
    percent,
    points,
    probability,
    rate,
    tokens,
)

_STATISTICS = re.compile(r" \((?:[+-]?\d[\d.]* points|p [=<] |paired test )[^()]*\)")


def without_statistics(sentence: str) -> str:
    """Return a sentence without the intervals and tests that it gives in parentheses."""
    return _STATISTICS.sub("", sentence)


def cautions(decision: Decision) -> list[str]:
    """Return what got worse without deciding the verdict, and must stand beside it."""
    notes = ((each.name, note) for each in decision.testsets for note in each.notes)
    return [f"On {name}: {note}" for name, note in notes if note.startswith("Speaker attribution")]


def reason(decision: Decision) -> str:
    """Return the finding that decided, in plain words, and any waiver."""
    deciding = decision.testsets[0]
    found = f"On {deciding.name}, {without_statistics(deciding.findings[0].text)}"
    return f"{found} {decision.waiver}" if decision.waiver else found


def answer(decision: Decision) -> str:
    """Return whether the candidate may ship, in a sentence without figures."""
    model, baselines = decision.candidate_model, listed(decision.baseline_models)
    gating = [each for each in decision.testsets if each.gates]
    alike = [each.name for each in gating if each.label == gating[0].label]
    place = listed(alike)
    if len(gating) > 1:
        place = f"{len(alike)} of {plural(len(gating), 'test set')} ({place})"
    if decision.where:
        place += f" where {decision.where}"
    unsure = f"the data cannot rule out that it is worse on {place}"
    regressed = decision.original_verdict == Verdict.REGRESSED
    why = f"it is worse than the policy allows on {place}" if regressed else unsure
    if decision.waiver:
        return f"{model} may ship only because {decision.waiver.user} accepted the risk: {why}."
    if decision.let_through:
        return f"{model} passes only because the policy lets unclear results through: {why}."
    if decision.verdict == Verdict.PASS and decision.where:
        return f"{model} meets the policy where {decision.where}. Nothing else was compared."
    if decision.verdict == Verdict.PASS:
        return f"{model} may ship: beside {baselines}, it meets every rule of the policy."
    return f"Do not ship {model}{'' if regressed else ' yet'}: {why}."


def rate_meaning(scores: Iterable[Score]) -> str:
    """Return what the headline rates of the scores are, and what a point is."""
    meanings = {score.title: _rate_meaning(score) for score in scores}
    return " ".join([*meanings.values(), "Lower is better, and a point is one in 100."])


def _rate_meaning(score: Score) -> str:
    if score.rate == "der":
        return (
            "DER is the share of speech time that is missed, made up or given to the wrong speaker."
        )
    overlap = ", in whichever order overlapping speech is written" * (score.rate == "overlap_wer")
    return f"{score.title} counts the errors for every 100 {tokens(score)} spoken{overlap}."


def terms(outcome: Outcome) -> Iterator[tuple[str, str]]:
    """Yield each term of an outcome's figures, and the rest of the sentence that explains it."""
    compared, change = outcome.comparison, outcome.comparison.difference
    if change.interval:
        yield (
            f"The {confidence(compared.level)} interval",
            "is the range in which the true change very likely lies. It is drawn as a bar.",
        )
    if change.interval and any("at worst" in each.text for each in outcome.findings):
        yield (
            "“At worst”",
            "is the gate's own bound. It looks in one direction only, so it lies a little inside "
            "the interval.",
        )
    if not compared.silence:
        margin = points(float(outcome.rules.margin.of(change.baseline))).lstrip("+")
        yield "The margin", f"is the worsening that a pass has to rule out: here {margin} points."
    yield (
        "The p-value",
        f"({probability(change.p_value)}) is how often chance alone makes an equally good model "
        "look this bad or worse. Under "
        f"{compared.level:g} is significant, or less where several tests share that risk.",
    )
    yield (
        "The unit",
        f"is what counts as one independent piece of evidence, however long it is: here each of "
        f"the {plural(compared.units, compared.unit)}.",
    )


def two_bounds(compared: Comparison, rules: Rules) -> Iterator[str]:
    """Explain the gate's bound where it is within the margin and the interval is not."""
    change = compared.difference
    margin = rules.margin.of(change.baseline)
    if change.interval and change.worst_loss and change.worst_loss < margin <= change.interval[1]:
        yield (
            f"The interval reaches {points(change.interval[1])} because it is two-sided. The gate "
            f"asks only how much worse the candidate could be, and that one-sided bound, "
            f"{points(change.worst_loss)}, is within the margin."
        )


def profile_answer(profiles: Sequence[Profile], history: Sequence[HistoryEntry]) -> Iterator[str]:
    """Yield how good one model is, where it is weakest, and how it stands to the baseline."""
    model = profiles[0].side.run.model
    yield f"{model} has {listed([_rate_on(each) for each in profiles], 6)}."
    parts = [
        (counts.wer, f"{field} {value}", each)
        for each in profiles
        for field, value, counts in each.slices
        if counts.wer and value is not None and counts.reference_words >= 20
    ]
    if parts:
        worst, name, each = max(parts, key=lambda part: part[0])
        yield f"Its weakest part is {name} of {each.testset}, at {percent(worst)}."
    baselines = {e.run.testset: e.run.model for e in history if e.run.is_baseline}
    if own := [name for name, each in baselines.items() if each == model]:
        yield f"It is the baseline of {listed(own)}: the model that others are compared with."
    elif baselines:
        others = listed(list(dict.fromkeys(baselines.values())))
        yield f"This page does not compare it with the baseline, {others}, so it has no verdict."
    else:
        yield "There is no baseline to compare it with, so there is no verdict."


def _rate_on(profile: Profile) -> str:
    score = profile.side.score
    if main_value(score) is None:
        return f"{plural(score.errors, 'word')} of output on the silence of {profile.testset}"
    return f"{rate(score)} {score.title} on {profile.testset}"
