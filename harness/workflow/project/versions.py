"""How a new version of a test set relates to the one before it."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from harness.pairing.outputs import match
from harness.scoring.mispairing import refuse_mispaired
from harness.scoring.run import Run
from harness.scoring.settings import Settings
from harness.transcripts.errors import HarnessError, plural
from harness.transcripts.model import END, START, Transcripts
from harness.workflow.project.checks import Consent, require_consent

log = logging.getLogger("harness")


def with_old_fields(new: Transcripts, old: Transcripts) -> Transcripts:
    """Return `new` with the stored fields that it lacks, so corrected text keeps its speakers."""
    lost = {name: column for name, column in old.fields.items() if name not in new.fields}
    if START in new.fields:
        lost.pop(END, None)  # It belongs to the old start.
    audio = None if new.audio_paths else old.audio_paths
    rows = match(new, old) if lost or audio else []
    if all(row is None for row in rows):
        return new
    kept = replace(old, fields=lost).take(rows, new.labels)
    names = [*lost, *["audio paths"] * bool(audio)]
    log.info("%s lacks %s; the stored values are kept", new.source, ", ".join(names))
    if audio:
        new = replace(new, audio_paths=kept.audio_paths, audio_root=old.audio_root)
    return replace(new, fields=new.fields | kept.fields)


def conflicts(old: Transcripts, was: Settings, new: Transcripts, now: Settings) -> list[str]:
    """Return the differences, apart from segments and audio paths that release 0.1 did not keep."""
    segments, audio = old.segments and new.segments, old.audio_paths and new.audio_paths
    return differences(old, was, replace(new, segments=segments, audio_paths=audio), now)


def differences(old: Transcripts, was: Settings, new: Transcripts, now: Settings) -> list[str]:
    """Return what changed, in words."""
    before = {label: row for row, label in enumerate(old.labels)}
    kept = [(before[label], row) for row, label in enumerate(new.labels) if label in before]

    def differing(a: Sequence[object] | None, b: Sequence[object] | None) -> int:
        return sum((a[i] if a else None) != (b[j] if b else None) for i, j in kept)

    counts = {
        "added": len(new) - len(kept),
        "removed": len(old) - len(kept),
        "with new text": differing(old.texts, new.texts),
        "with new segments": differing(old.segments, new.segments),
        "with new audio": differing(old.audio_paths, new.audio_paths),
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


def check_most_ids_stay(name: str, old: Transcripts, new: Transcripts, yes: Consent) -> None:
    dropped = len(old) - len(set(match(new, old)) - {None})
    if 2 * dropped > len(old):
        count = f"{dropped:,} of the {plural(len(old), 'utterance')}"
        require_consent(yes, f"{new.source} replaces all of {name!r}, so this drops {count}.")


def check_outputs_still_fit(old: Transcripts, run: Run) -> None:
    """Refuse new references that give a stored run's outputs to other utterances."""
    if (old.ids, old.texts) == (run.references.ids, run.references.texts):
        return
    try:
        refuse_mispaired(run, old)
    except HarnessError as error:
        raise HarnessError(
            f"{run.references.source} was not stored. With it, {error} Keep each text under the "
            "id that it had, or register a new test set."
        ) from None


def check_lines_still_pair(name: str, old: Transcripts, new: Transcripts) -> None:
    """Refuse moved lines without ids, since each would get its neighbour's output."""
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
