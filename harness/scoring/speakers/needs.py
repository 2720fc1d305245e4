"""What a speaker measure needs of the files. Each check returns what is missing, or ""."""

from harness.scoring.run import Run
from harness.scoring.speakers.recordings import has_speakers, recordings
from harness.scoring.speakers.segments import is_timed, span
from harness.transcripts.model import RECORDING, SPEAKER, START

MAX_SECONDS = 10**10
"""Seconds since 1970 stay below it, and sums of microseconds still fit 64 bits."""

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
    """Return which file has a segment without usable times, or "" if neither has."""
    for side in run.references, run.outputs:
        if not side.segments and START not in side.fields:
            return f"{side.source} has no times. {_EXAMPLES}"
    for each in run.cached(recordings):
        for side, segments in (run.references, each.reference), (run.outputs, each.output):
            if not all(map(is_timed, segments)):
                return f"{side.source} lacks times in recording {each.name!r}. {_EXAMPLES}"
            if any(abs(time) > MAX_SECONDS for segment in segments for time in span(segment)):
                return (
                    f"{side.source} has a time past the limit of {MAX_SECONDS:,} in recording "
                    f"{each.name!r}. Give times in seconds."
                )
    return ""


def lacks_words(run: Run) -> str:
    """Return that the references have no words, or "" if they have."""
    return "" if any(run.references.texts) else f"{run.references.source} has no words. Use der."
