"""A decision as Markdown, for a pull request comment or a job summary. It holds no transcript."""

import html
import re

from harness.gate.decision import Decision
from harness.transcripts.wording import masked, printable
from harness.views.blocks import Block, Heading, TableBlock, pieces
from harness.views.destination import MARK
from harness.views.labels import Censor, censor_decision
from harness.views.results.decision import outcome_blocks, summary_table, tone
from harness.views.results.plain import cautions

_ICONS = {"pass": "✅", "inconclusive": "⚠️", "waived": "⚠️", "regressed": "❌"}
# What starts markup, and what GitHub would turn into a mention, a reference, an emoji or a link.
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|^[-+#](?![\d])|(?<=\d)[.)](?= )")
_MAGIC = re.compile(r"@|#(?=\d)|:(?=//|[\w+-]+:)|(?<=\bwww)(?=\.)", re.I)


def markdown_summary(decision: Decision) -> str:
    censor = censor_decision(decision)
    blocks: list[Block] = [f"Result: {decision.headline}", *cautions(decision), decision.notes]
    blocks.append(summary_table(decision))
    for outcome in decision.testsets:
        blocks += [Heading(f"Test set {outcome.name}"), *outcome_blocks(outcome, decision)]
    title = f"<!-- {MARK} -->\n## {_ICONS[tone(decision)]} ASR gate: {decision.label}"
    body = (_lay_out(block, lambda text: _escaped(censor(text))) for block in blocks)
    return "\n\n".join([title, *filter(None, body)]) + "\n"


def _lay_out(block: Block, safe: Censor) -> str:
    if isinstance(block, TableBlock):
        rows = [block.header, *(row.cells for row in block.rows[: block.first])]
        cells = [[safe("".join(pieces(cell))) for cell in row] for row in rows]
        cells.insert(1, ["--:" if numeric else "---" for numeric in block.numeric])
        title = [f"**{safe(block.title)}**", ""] if block.title else []
        return "\n".join(title + [f"| {' | '.join(row)} |" for row in cells]) if block.rows else ""
    if isinstance(block, Heading):
        return f"### {safe(block.text)}"
    return safe(block) if isinstance(block, str) else "\n".join(f"- {safe(x)}" for x in block)


def _escaped(text: str) -> str:
    inert = _MAGIC.sub(lambda found: found[0] + "\u200b", printable(masked(text)).strip())
    return html.escape(_MARKUP.sub(r"\\\g<0>", inert), quote=False)
