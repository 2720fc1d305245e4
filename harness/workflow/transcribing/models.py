"""The three ways to run a model. Each fills a journal, and returns the failures by row."""

import json
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from harness.audio import Clip, write_wav
from harness.formats import Source
from harness.formats.streams import check_size
from harness.pairing import Extra, Missing, pair, read_outputs, read_recording
from harness.scoring import progress
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import (
    AUDIO,
    CHANNEL,
    DURATION,
    END,
    OFFSET,
    PROCESSING_TIME,
    START,
    Transcripts,
)
from harness.workflow.transcribing.command import Runner
from harness.workflow.transcribing.journal import Journal, Transcribed, private_file

Failures = dict[int, str]
MAX_FAILURES_IN_A_ROW = 25
"""After so many, the command is taken to be broken, and the other clips are not tried."""
_STDOUT = "the command's output"
_PLACE = START, END, OFFSET, DURATION, CHANNEL
"""The references say where an utterance lies. A model knows only its clip."""


def call_function(function: Callable[[str], str], clips: list[Clip], journal: Journal) -> Failures:
    """Call a function with each clip's path. What the function raises is not caught."""
    with tempfile.TemporaryDirectory(prefix="asr-harness-") as folder:
        for row in progress.each(journal.waiting, "transcribing"):
            with _as_file(clips[row], Path(folder), row) as path:
                start = perf_counter()
                text, seconds = function(str(path)), perf_counter() - start
            if not isinstance(text, str):
                return {row: f"the function returned {type(text).__name__}, not str"}
            journal.add(row, Transcribed(text, {PROCESSING_TIME: seconds}))
    return {}


def run_for_each(runner: Runner, clips: list[Clip], journal: Journal, parallel: int) -> Failures:
    """Run a command once for each clip, and read what it prints as that recording's file."""

    def hear(row: int) -> Transcribed:
        with _as_file(clips[row], runner.folder, row) as path, tempfile.TemporaryFile() as stdout:
            seconds = runner.run(path, stdout)
            check_size(_STDOUT, stdout.seek(0, 2))
            stdout.seek(0)
            heard = _heard(read_recording(stdout.read(), _STDOUT), 0)
        return heard._replace(numbers=heard.numbers | {PROCESSING_TIME: seconds})

    failures, in_a_row, pool = {}, 0, ThreadPoolExecutor(parallel)
    try:
        rows = {pool.submit(hear, row): row for row in journal.waiting}
        for future in progress.each(as_completed(rows), "transcribing", len(rows)):
            try:
                journal.add(rows[future], future.result())
                in_a_row = 0
            except HarnessError as error:
                failures[rows[future]] = str(error)
                if (in_a_row := in_a_row + 1) == MAX_FAILURES_IN_A_ROW:
                    break
    finally:
        runner.stop()
        pool.shutdown(cancel_futures=True)
    return failures


def run_once(
    runner: Runner, clips: list[Clip], journal: Journal, references: Transcripts
) -> Failures:
    """Run a command on a manifest of all waiting clips, and read the table that it prints."""
    paths = [_path_of(clip, runner.folder, row) for row, clip in enumerate(clips)]
    listed = replace(references, ids=references.labels, fields={AUDIO: [*map(str, paths)]})
    _keep_finished_rows(journal, listed)
    if not (waiting := journal.waiting):
        return {}
    manifest, durations = runner.folder / "manifest.jsonl", references.fields.get(DURATION)
    with manifest.open("w", encoding="utf-8") as file:
        for row in progress.each(waiting, "preparing the audio"):
            if not clips[row].is_whole_file:
                write_wav(clips[row], paths[row])
            entry = {"id": references.labels[row], "audio_filepath": str(paths[row])}
            print(json.dumps(entry | ({DURATION: durations[row]} if durations else {})), file=file)
    try:
        with private_file(journal.printed, "wb") as stdout:
            runner.run(manifest, stdout)
    except HarnessError as error:
        _keep_finished_rows(journal, listed)
        return dict.fromkeys(journal.waiting or waiting, str(error))
    for row, heard in _rows(_take_printed(journal), listed, waiting):
        journal.add(row, heard)
    return dict.fromkeys(journal.waiting, "the command printed no row for it")


def _keep_finished_rows(journal: Journal, listed: Transcripts) -> None:
    """Keep what a command printed before it failed or was killed.

    Its last line may be cut short, and an empty row may be how it wrote its failure.
    """
    if journal.printed.exists():
        whole_lines = b"".join(_take_printed(journal).rpartition(b"\n")[:2])
        with suppress(HarnessError):
            for row, heard in _rows(whole_lines, listed, journal.waiting):
                if heard.text.strip():
                    journal.add(row, heard)


def _take_printed(journal: Journal) -> bytes:
    try:
        check_size(_STDOUT, journal.printed.stat().st_size)
        return journal.printed.read_bytes()
    finally:
        journal.printed.unlink()


def _rows(
    printed: bytes, listed: Transcripts, rows: list[int]
) -> Iterator[tuple[int, Transcribed]]:
    """Yield the rows that a printed table has. It may name them by id, by path or by order."""
    labels = listed.labels
    asked = listed.take(rows, [labels[row] for row in rows])
    paired = pair(asked, read_outputs(Source(_STDOUT), asked, printed), Missing.EMPTY, Extra.REFUSE)
    for position, row in enumerate(rows):
        if labels[row] not in paired.absent:
            yield row, _heard(paired.outputs, position)


def _heard(outputs: Transcripts, row: int) -> Transcribed:
    cells = {name: column[row] for name, column in outputs.fields.items() if name not in _PLACE}
    numbers = {name: cell for name, cell in cells.items() if isinstance(cell, int | float)}
    return Transcribed(
        outputs.texts[row], numbers, outputs.segments[row] if outputs.segments else None
    )


def _path_of(clip: Clip, folder: Path, row: int) -> Path:
    return clip.path if clip.is_whole_file else folder / f"segment-{row + 1}.wav"


@contextmanager
def _as_file(clip: Clip, folder: Path, row: int) -> Iterator[Path]:
    """Yield a file that holds just this clip."""
    if clip.is_whole_file:
        yield clip.path
    else:
        write_wav(clip, path := _path_of(clip, folder, row))
        yield path
        path.unlink(missing_ok=True)
