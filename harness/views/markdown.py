"""A decision as Markdown, for a pull request comment or a job summary. It holds no transcript."""

import html
import re
from collections.abc import Iterable, Sequence

from harness.gate.decision import Decision, Outcome
from harness.gate.policy import Verdict
from harness.transcripts.wording import (
    edits,
    percent,
    points,
    printable,
    probability,
    rate_name,
    span,
)
from harness.views.destination import MARK

LISTED = 5
_ICONS = {Verdict.PASS: "✅", Verdict.INCONCLUSIVE: "⚠️", Verdict.REGRESSED: "❌"}
# What starts markup, and what GitHub would turn into a mention, a reference, an emoji or a link.
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])")
_MAGIC = re.compile(r"@|#(?=\d)|:(?=//|[\w+-]+:)|(?<=\bwww)(?=\.)", re.I)


def markdown_summary(decision: Decision) -> str:
    verdict = decision.verdict
    lines = [
        f"<!-- {MARK} -->",
        f"## {_ICONS[verdict]} ASR gate: {verdict}",
        "",
        f"**Result:** {_text(decision.headline)}",
        "",
        *_table(
            ("Test set", "Verdict", "Baseline", "Candidate", "Points", "Interval", "Test"),
            map(_row, decision.testsets),
        ),
    ]
    for outcome in decision.testsets:
        lines += ["", f"### Test set {_text(outcome.name)}", "", *_details(outcome)]
    lines += [line for text in decision.left_out for line in ("", f"Note: {_text(text)}")]
    return "\n".join(lines) + "\n"


def _row(outcome: Outcome) -> Sequence[str]:
    compared, change = outcome.comparison, outcome.comparison.difference
    moved = ("", "") if compared.silence else (points(change.delta), span(change.interval))
    test = f"{probability(change.p_value)}, by {compared.unit} ({compared.units:,})"
    rates = percent(outcome.baseline.wer), percent(outcome.candidate.wer)
    return outcome.name, outcome.label, *rates, *moved, test


def _details(outcome: Outcome) -> list[str]:
    compared = outcome.comparison
    items = [f"{finding.verdict}: {finding.text}" for finding in outcome.findings]
    items += [f"note: {note}" for note in outcome.notes]
    for role, side in (("baseline", compared.baseline), ("candidate", compared.candidate)):
        rate = f"{rate_name(side.score.token)} {percent(side.score.wer)}"
        items.append(f"{role} {side.run.model}: {rate} ({edits(side.score)})")
    items += [
        f"{name}: {each.measure.show(each.baseline)} to {each.measure.show(each.candidate)}"
        for name, each in compared.measures.items()
    ]
    flagged = [part for part in compared.worst_slices() if part.flagged]
    items += [f"flagged slice: {part.name}, {part.summary}" for part in flagged[:LISTED]]
    items += [f"and {len(flagged) - LISTED} more flagged slices"] * (len(flagged) > LISTED)
    if worse := [part for part in compared.contributors if part.added_errors > 0]:
        named = ", ".join(f"{part.name} ({part.added_errors:+,})" for part in worse)
        items.append(f"most added errors: {named}")
    items.append(f"signature: {outcome.candidate.signature}")
    return [f"- {_text(item)}" for item in items]


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    lines = [header, ["---"] * len(header), *([_text(cell) for cell in row] for row in rows)]
    return [f"| {' | '.join(cells)} |" for cells in lines]


def _text(text: str) -> str:
    """Never put at the start of a line, where more characters are markup."""
    inert = _MAGIC.sub(lambda found: found[0] + "\u200b", printable(text))
    return html.escape(_MARKUP.sub(r"\\\g<0>", inert), quote=False)
