"""How a new version of a test set relates to the one before it."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from harness.pairing.outputs import match
from harness.scoring.settings import Settings
from harness.transcripts.errors import HarnessError, plural
from harness.transcripts.model import END, START, Transcripts

log = logging.getLogger("harness")


def with_old_fields(new: Transcripts, old: Transcripts) -> Transcripts:
    """Corrected text must not lose the speakers, or the gate would become too sure of itself."""
    lost = {name: column for name, column in old.fields.items() if name not in new.fields}
    if START in new.fields:
        lost.pop(END, None)  # It belongs to the old start.
    rows = match(new, old) if lost else []
    if all(row is None for row in rows):
        return new
    log.info("%s lacks %s; the stored values are kept", new.source, ", ".join(lost))
    return replace(new, fields=new.fields | replace(old, fields=lost).take(rows, new.labels).fields)


def differences(old: Transcripts, was: Settings, new: Transcripts, now: Settings) -> list[str]:
    before = {label: row for row, label in enumerate(old.labels)}
    kept = [(before[label], row) for row, label in enumerate(new.labels) if label in before]

    def differing(a: Sequence[object] | None, b: Sequence[object] | None) -> int:
        return sum((a[i] if a else None) != (b[j] if b else None) for i, j in kept)

    counts = {
        "added": len(new) - len(kept),
        "removed": len(old) - len(kept),
        "with new text": differing(old.texts, new.texts),
    }
    changes = [f"{plural(count, 'utterance')} {how}" for how, count in counts.items() if count]
    for field in old.fields | new.fields:
        if differing(old.fields.get(field), new.fields.get(field)):
            changes.append(f"field {field} {'changed' if field in new.fields else 'removed'}")
    if (old.alternatives, old.ignored) != (new.alternatives, new.ignored):
        changes.append("alternatives or ignored regions changed")
    for key, value in vars(now).items():
        if value != (previous := getattr(was, key)):
            named = key in ("language", "normalizer")
            changes.append(f"{key} {previous} to {value}" if named else f"{key} changed")
    return changes


def check_lines_still_pair(name: str, old: Transcripts, new: Transcripts) -> None:
    """Without ids, a line that moves would silently get its neighbour's output."""
    if old.ids is None and new.ids is None:
        lines = set(old.texts)
        pairs = zip(old.texts, new.texts, strict=False)
        edited = [(a, b) for a, b in pairs if a != b]
        if edited and (len(old) != len(new) or sum(b in lines for _, b in edited) > 1):
            raise HarnessError(
                f"test set {name!r} has no ids, so its runs and fields pair by line, and lines of "
                f"{new.source} have moved. Correct lines in place, or add and remove them at the "
                "end in an update of their own, or register a new test set."
            )
