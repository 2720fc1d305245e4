"""Checks on a new version of a test set, against the one before it."""

from dataclasses import replace

from harness.pairing.outputs import match
from harness.scoring.mispairing import refuse_mispaired
from harness.scoring.run import Run
from harness.scoring.settings import Settings
from harness.store.differences import differences
from harness.transcripts.errors import HarnessError, plural
from harness.transcripts.model import Transcripts
from harness.workflow.project.checks import Consent, require_consent


def conflicts(old: Transcripts, was: Settings, new: Transcripts, now: Settings) -> list[str]:
    """Return the differences, apart from segments and audio paths that release 0.1 did not keep."""
    segments, audio = old.segments and new.segments, old.audio_paths and new.audio_paths
    return differences(old, was, replace(new, segments=segments, audio_paths=audio), now).changes


def check_most_ids_stay(name: str, old: Transcripts, new: Transcripts, yes: Consent) -> None:
    dropped = len(old) - len(set(match(new, old)) - {None})
    if 2 * dropped > len(old):
        count = f"{dropped:,} of the {plural(len(old), 'utterance')}"
        require_consent(
            yes, f"This drops {count} of {name!r}. To change only the rows given, use --patch."
        )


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
