"""Each speaker measure's counts for every recording of a run, or the reason why there are none."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from harness.scoring import speakers
from harness.scoring.run import Run
from harness.scoring.speakers.attribution import Attribution, attribution
from harness.scoring.speakers.mapping import Matched, cp_errors, excess
from harness.scoring.speakers.recordings import (
    Recording,
    has_speakers,
    recordings,
    without_alternatives,
)
from harness.scoring.speakers.segments import Words, is_timed
from harness.scoring.speakers.turns import SpeechTime, speech_time
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import RECORDING, SPEAKER, START, Segment

WORD_COLLAR = 5.0
TURN_COLLAR = 0.0

_Result = TypeVar("_Result")

_EXAMPLES = "Give it as SegLST, stm, RTTM or another format that has them."


def lacks_speakers(run: Run) -> str:
    """Return which file names no speakers, or "" if both do."""
    for side in run.references, run.outputs:
        # This spares a large set of plain utterances from being grouped.
        if not side.segments and SPEAKER not in side.fields:
            return f"{side.source} names no speakers. {_EXAMPLES}"
    if not run.references.segments and RECORDING not in run.references.fields:
        return (
            f"{run.references.source} names no recordings. Add a field {RECORDING!r} to its rows."
        )
    found = run.cached(recordings)
    if not has_speakers(each.reference for each in found):
        return f"{run.references.source} names no speakers. {_EXAMPLES}"
    if not has_speakers(each.output for each in found):
        return f"{run.outputs.source} names no speakers. {_EXAMPLES}"
    return ""


def lacks_times(run: Run) -> str:
    """Return which file has a segment without times, or "" if neither has."""
    for side in run.references, run.outputs:
        if not side.segments and START not in side.fields:
            return f"{side.source} has no times. {_EXAMPLES}"
    for each in run.cached(recordings):
        for side, segments in (run.references, each.reference), (run.outputs, each.output):
            if not all(map(is_timed, segments)):
                return f"{side.source} lacks times in recording {each.name!r}. {_EXAMPLES}"
    return ""


def lacks_words(run: Run) -> str:
    """Return that the references have no words, or "" if they have."""
    return "" if any(run.references.texts) else f"{run.references.source} has no words. Use der."


def collar(run: Run, default: float) -> float:
    return default if run.settings.collar is None else run.settings.collar


def cp_counts(run: Run) -> list[Matched]:
    return _word_counts(run, cp_errors)


def tcp_counts(run: Run) -> list[Matched]:
    return _word_counts(run, partial(speakers.tcp_errors, collar=collar(run, WORD_COLLAR)))


def tcorc_counts(run: Run) -> list[tuple[int, int]]:
    return _word_counts(run, partial(speakers.tcorc_errors, collar=collar(run, WORD_COLLAR)))


def attribution_counts(run: Run) -> list[Attribution]:
    return _each(run, run.cached(_within_limits), lambda r: attribution(run, r.rows))


def time_counts(run: Run) -> list[SpeechTime]:
    ignored: dict[str, list[tuple[float, float]]] = {}
    for region in run.references.ignored:
        ignored.setdefault(region.recording, []).append((region.start, region.end))
    width = collar(run, TURN_COLLAR)
    return _each(
        run,
        run.cached(_within_limits),
        lambda r: speech_time(r.reference, r.output, width, ignored.get(r.name, ())),
    )


def _within_limits(run: Run) -> list[Recording]:
    """Return the recordings, after refusing any that is too large before time is spent on one."""

    def check(recording: Recording) -> Recording:
        if reason := excess(recording.reference, recording.output, recording.words):
            raise HarnessError(reason)
        return recording

    return _each(run, run.cached(recordings), check)


def _word_counts(
    run: Run, count: Callable[[list[Segment], list[Segment], Words], _Result]
) -> list[_Result]:
    def one(recording: Recording) -> _Result:
        said = (
            without_alternatives(recording) if run.references.alternatives else recording.reference
        )
        return count(said, recording.output, recording.words)

    return _each(run, run.cached(_within_limits), one)


def _each(
    run: Run, found: Iterable[Recording], count: Callable[[Recording], _Result]
) -> list[_Result]:
    results = []
    for recording in found:
        try:
            results.append(count(recording))
        except HarnessError as error:
            where = f"{run.outputs.source}, recording {recording.name!r}"
            raise HarnessError(f"{where}: {error}") from None
    return results
