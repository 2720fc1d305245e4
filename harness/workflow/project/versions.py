"""Checks on a new version of a test set, against the one before it."""

import logging
from dataclasses import replace

from harness.pairing.outputs import match
from harness.scoring.mispairing import refuse_mispaired
from harness.scoring.run import Run
from harness.scoring.settings import Settings
from harness.store.differences import differences
from harness.store.rows import Version
from harness.store.writer import Writer
from harness.transcripts.errors import HarnessError, plural
from harness.transcripts.model import Transcripts
from harness.workflow.project.carry import finds_audio
from harness.workflow.project.checks import Consent, require_consent

log = logging.getLogger("harness")


def add_again(
    store: Writer, old: Version, said: Transcripts, settings: Settings, root_given: bool
) -> None:
    """Accept the stored content and refuse any other. Only the audio may have moved."""
    was = store.references(old)
    # Release 0.1 kept no segments or audio paths, and a job that adds its set again must pass.
    segments, audio = was.segments and said.segments, was.audio_paths and said.audio_paths
    alike = replace(said, segments=segments, audio_paths=audio)
    if changes := differences(was, old.settings, alike, settings).changes:
        raise HarnessError(
            f"test set {old.name!r} already exists in {store.name} and differs "
            f"({'; '.join(changes)}). Use `asr-harness testset update`, or another name."
        )
    if root_given or (finds_audio(said) and not finds_audio(was)):
        store.move_audio(old, said.audio_root)
    hint = "" if alike == said else " (`testset update` stores its speakers, times and audio paths)"
    log.info("test set %s is already stored with this content; nothing changed%s", old.name, hint)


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
