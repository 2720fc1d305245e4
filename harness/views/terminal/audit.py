"""The audit of a test set on the terminal."""

from textwrap import wrap

from harness.diagnosis import Audit
from harness.transcripts.errors import plural
from harness.views.terminal.screen import say, width
from harness.views.terminal.sections import clip, section, some_ids


def show_audit(audit: Audit) -> None:
    if audit.note:
        say(audit.note)
    else:
        places = plural(audit.disputed_places, "place")
        say(f"{places} where most of the {len(audit.models)} runs agree against the reference")
    for each in audit.disputed:
        agree = f"{len(each.models)} of {len(audit.models)} runs agree"
        say("", f"  {each.id}, word {each.position + 1:,}: {agree}")
        room = max(8, (81 - max(width(each.reference), width(each.heard))) // 2)
        before, after = clip(each.before[::-1], room)[::-1], clip(each.after, room)
        for side, text in (("reference", each.reference), ("runs", each.heard)):
            say(f"    {side:<9}  " + f"{before} [{clip(text, 65)}] {after}".strip())
    section(
        f"{plural(audit.duplicate_texts, 'text')} in more than one reference, longest first",
        ("times", "text", "for example in"),
        [
            (f"{d.utterances:,}", clip(d.text, 52), some_ids(d.examples, 36))
            for d in audit.duplicates
        ],
        "r",
        otherwise="No duplicate references.",
    )
    if audit.empty_references:
        ids = ", ".join(audit.empty) + ", ..." * (audit.empty_references > len(audit.empty))
        say("", f"{plural(audit.empty_references, 'reference')} with no word that is scored")
        lines = wrap(ids, 96, break_long_words=False, break_on_hyphens=False)
        say(*(f"  {line}" for line in lines))
    else:
        say("", "No empty references.")
