"""What changed between two versions of a test set."""

from collections.abc import Sequence
from typing import NamedTuple

from harness.scoring.settings import Settings
from harness.transcripts.errors import plural
from harness.transcripts.model import Transcripts


class Differences(NamedTuple):
    changes: list[str]
    """In words. It is empty if the versions are equal."""
    rows: int
    """How many utterances were added, removed or changed."""


def differences(old: Transcripts, was: Settings, new: Transcripts, now: Settings) -> Differences:
    before = {label: row for row, label in enumerate(old.labels)}
    kept = [(before[label], row) for row, label in enumerate(new.labels) if label in before]
    changed: set[int] = set()

    def differing(a: Sequence[object] | None, b: Sequence[object] | None) -> int:
        rows = [j for i, j in kept if (a[i] if a else None) != (b[j] if b else None)]
        changed.update(rows)
        return len(rows)

    added, removed = len(new) - len(kept), len(old) - len(kept)
    counts = {
        "added": added,
        "removed": removed,
        "with new text": differing(old.texts, new.texts),
        "with new speakers or times": differing(_turns(old), _turns(new)),
        "with new audio": differing(old.audio_paths, new.audio_paths),
    }
    changes = [f"{plural(count, 'utterance')} {how}" for how, count in counts.items() if count]
    if differing(old.segments, new.segments) and not changes:
        changes.append("segments changed")
    for field in old.fields | new.fields:
        if differing(old.fields.get(field), new.fields.get(field)):
            how = "changed" if field in old.fields else "added"
            changes.append(f"field {field} {how if field in new.fields else 'removed'}")
    if (old.alternatives, old.ignored) != (new.alternatives, new.ignored):
        changes.append("alternatives or ignored regions changed")
    for key, value in vars(now).items():
        if value != (previous := getattr(was, key)):
            named = key in ("language", "normalizer")
            changes.append(f"{key} {previous} to {value}" if named else f"{key} changed")
    return Differences(changes, added + removed + len(changed))


def _turns(transcripts: Transcripts) -> list[object]:
    """Return each row's segments without their words."""
    return [
        [(each.start, each.end, each.speaker, each.channel) for each in row] or None
        for row in transcripts.segments or ()
    ]
