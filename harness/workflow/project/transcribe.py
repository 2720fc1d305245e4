"""Making a run by running a model over its test set's audio."""

import logging
import math
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import TypedDict, Unpack

from harness.audio import Clip, audio_names, find_clips, require_decoder
from harness.measures import select
from harness.store.reader import reading
from harness.transcripts.errors import HarnessError, first_few, plural
from harness.transcripts.model import Segment, TimedWords, Transcripts
from harness.transcripts.records import RunRecord
from harness.views.destination import StrPath
from harness.workflow.project.checks import Consent, check_name
from harness.workflow.project.runs import Runs
from harness.workflow.settings import as_names
from harness.workflow.transcribing import models
from harness.workflow.transcribing.command import MANIFEST, placeholder_of, running
from harness.workflow.transcribing.journal import Journal, digest
from harness.workflow.transcribing.secrets import shown_command

log = logging.getLogger("harness")

NAMED_FAILURES = 5


class RunOptions(TypedDict, total=False):
    """As for `Runs.add`."""

    replace: bool
    notes: str | None
    meta: Mapping[str, object]
    trained_on: bool
    time: datetime | None
    measures: Iterable[str]
    yes: Consent


class TranscribingRuns(Runs):
    """A project's runs, with the two methods that make one from audio."""

    def transcribe(
        self,
        model: str,
        testset: str,
        function: Callable[[str], str],
        *,
        audio_root: StrPath | None = None,
        resume: str | None = None,
        **options: Unpack[RunOptions],
    ) -> RunRecord:
        """Call `function` with the path of each utterance's audio, and store what it returns.

        With `resume`, a name for what the function does, finished work is kept after a failure,
        and a call with the same name goes on from there.
        """
        references, clips = self._prepare(model, testset, audio_root, options)
        path = None if resume is None else self._journal_path(model, testset)
        journal = _open_journal(path, resume, references, clips)
        _check(models.call_function(function, clips, journal), references, journal)
        return self._store(model, testset, "a Python function", references, clips, journal, options)

    def exec(
        self,
        model: str,
        testset: str,
        command: Sequence[str],
        *,
        audio_root: StrPath | None = None,
        parallel: int = 1,
        timeout: float | None = None,
        **options: Unpack[RunOptions],
    ) -> RunRecord:
        """Run a command on each utterance's `{audio}`, or once on a `{manifest}` of all."""
        once = placeholder_of(command) == MANIFEST
        if timeout is not None and not 0 < timeout < math.inf:
            raise HarnessError(f"--timeout {timeout} is not seconds above 0.")
        if shutil.which(command[0]) is None:
            raise HarnessError(f"there is no program {command[0]!r}. Check its name and PATH.")
        references, clips = self._prepare(model, testset, audio_root, options)
        recipe = command, Path.cwd()
        journal = _open_journal(self._journal_path(model, testset), recipe, references, clips)
        with running(command, timeout) as runner:
            if once:
                failures = models.run_once(runner, clips, journal, references)
            else:
                failures = models.run_for_each(runner, clips, journal, parallel)
        _check(failures, references, journal)
        how = {"command": shown_command(command), "parallel": 1 if once else parallel}
        options["meta"] = {**how, **options.get("meta", {})}
        return self._store(
            model, testset, Path(command[0]).name, references, clips, journal, options
        )

    def _prepare(
        self, model: str, testset: str, audio_root: StrPath | None, options: RunOptions
    ) -> tuple[Transcripts, list[Clip]]:
        """Return the references and their clips, refusing all that would fail after the work."""
        check_name("model", model)
        select(as_names(options.get("measures", ())))
        with reading(self._database) as store:
            references = store.references(store.testset(testset))
            if model in store.runs_on(testset) and not options.get("replace"):
                raise HarnessError(
                    f"model {model!r} already has a run on test set {testset!r}. "
                    "Use a new model name, or --replace to overwrite it."
                )
        found = find_clips(references, audio_root)
        clips = [clip for clip in found if clip]
        if len(clips) < len(found):
            names = zip(audio_names(references), found, strict=True)
            absent = list(dict.fromkeys(name for name, clip in names if not clip))
            raise HarnessError(
                f"test set {testset!r}: no audio found for {len(found) - len(clips):,} of "
                f"{plural(len(found), 'utterance')} ({first_few(absent)}). "
                "Say where the files lie with --audio-root DIR."
            )
        if not all(clip.is_whole_file for clip in clips):
            require_decoder()
        return references, clips

    def _journal_path(self, model: str, testset: str) -> Path:
        """Return a path beside the database's file, or in the current folder if it has none."""
        file = self._database.backend.path
        name = f"asr-harness-unfinished-{digest(file or self._database.name, model, testset)}.jsonl"
        return (file.parent if file else Path.cwd()) / name

    def _store(
        self,
        model: str,
        testset: str,
        source: str,
        references: Transcripts,
        clips: list[Clip],
        journal: Journal,
        options: RunOptions,
    ) -> RunRecord:
        heard = [journal.finished[row] for row in range(len(references))]
        segments = [
            [_later(segment, clip.start or 0) for segment in each.segments or ()]
            for each, clip in zip(heard, clips, strict=True)
        ]
        names = dict.fromkeys(name for each in heard for name in each.numbers)
        outputs = Transcripts(
            source,
            [each.text for each in heard],
            references.ids,
            {name: [each.numbers.get(name) for each in heard] for name in names},
            segments=segments if any(segments) else None,
        )
        record = self.add(model, outputs, testset, processing_time=journal.wall_time, **options)
        journal.remove()
        return record


def _later(segment: Segment, seconds: float) -> Segment:
    """Return a segment of a cut clip with the times that it has in the whole recording."""
    start, end = (time if time is None else time + seconds for time in (segment.start, segment.end))
    if words := segment.words:
        words = TimedWords(words.texts, *([t + seconds for t in times] for times in words[1:]))
    return segment._replace(start=start, end=end, words=words)


def _open_journal(
    path: Path | None, recipe: object, references: Transcripts, clips: list[Clip]
) -> Journal:
    journal = Journal(path, recipe, references.labels, clips)
    if done := len(journal.finished):
        log.info("going on after %s; remove %s to start afresh", plural(done, "utterance"), path)
    return journal


def _check(failures: models.Failures, references: Transcripts, journal: Journal) -> None:
    """Refuse a run with failures, naming the utterances of each cause."""
    if not failures:
        return
    labels, by_cause = references.labels, dict[str, list[str]]()
    for row in sorted(failures):
        by_cause.setdefault(failures[row], []).append(labels[row])
    named = [f"{first_few(ids)}: {cause}" for cause, ids in by_cause.items()][:NAMED_FAILURES]
    kept = f" The {len(journal.finished):,} finished are kept: run it again to go on."
    untried = len(set(journal.waiting) - failures.keys())
    raise HarnessError(
        f"no run was stored, as {len(failures):,} of {plural(len(labels), 'utterance')} failed"
        f"{f', and {untried:,} more were not tried' if untried else ''}. "
        f"{'; '.join(named)}.{kept if journal.path and journal.finished else ''}"
    )
