"""The audit of a test set's references."""

from collections.abc import Iterator
from textwrap import wrap

from harness.diagnosis import Audit
from harness.transcripts.errors import plural
from harness.views.blocks import Block, Quote, TableBlock, TableRow, some_ids
from harness.views.terminal.layout import clip, width
from harness.views.terminal.screen import show


def show_audit(audit: Audit) -> None:
    show(_blocks(audit))


def _blocks(audit: Audit) -> Iterator[Block]:
    places, runs = plural(audit.disputed_places, "place"), len(audit.models)
    yield audit.note or f"{places} where most of the {runs} runs agree against the reference"
    for each in audit.disputed:
        yield f"{each.id}, word {each.position + 1:,}: {len(each.models)} of {runs} runs agree"
        room = max(8, (81 - max(width(each.reference), width(each.heard))) // 2)
        before, after = clip(each.before[::-1], room)[::-1], clip(each.after, room)
        yield [
            f"{side:<9}  " + f"{before} [{clip(text, 65)}] {after}".strip()
            for side, text in (("reference", each.reference), ("runs", each.heard))
        ]
    rows = [
        TableRow((f"{each.utterances:,}", Quote(each.text)), examples=some_ids(each.examples))
        for each in audit.duplicates
    ]
    title = f"{plural(audit.duplicate_texts, 'text')} in more than one reference, longest first"
    yield TableBlock(title, ("times", "text"), rows, "r") if rows else "No duplicate references."
    if audit.empty_references:
        ids = ", ".join(audit.empty) + ", ..." * (audit.empty_references > len(audit.empty))
        yield f"{plural(audit.empty_references, 'reference')} with no word that is scored"
        yield wrap(ids, 96, break_long_words=False, break_on_hyphens=False)
    else:
        yield "No empty references."
