"""Each speaker measure's counts for every recording of a run."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from harness.scoring import speakers
from harness.scoring.run import Run
from harness.scoring.speakers.attribution import Attribution, attribution
from harness.scoring.speakers.mapping import Matched, cp_errors, excess
from harness.scoring.speakers.needs import lacks_speakers, lacks_times, lacks_words
from harness.scoring.speakers.recordings import Recording, recordings, without_alternatives
from harness.scoring.speakers.segments import Words, naming
from harness.scoring.speakers.turns import SpeechTime, speech_time
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Segment

DEFAULT_COLLARS = {"tcpwer": 5.0, "tcorcwer": 5.0, "der": 0.0}
_WIDEST_COLLAR = 1e9
"""Seconds. It spans any recording, and a wider one could overflow."""

_NEEDS = {
    "cpwer": (lacks_speakers, lacks_words),
    "tcpwer": (lacks_speakers, lacks_words, lacks_times),
    "tcorcwer": (lacks_words, lacks_times),
    "wder": (lacks_speakers, lacks_words),
    "der": (lacks_speakers, lacks_times),
}

_Result = TypeVar("_Result")


def columns(run: Run, name: str, width: int) -> list[list[int]]:
    """Return a measure's counts. Those of a recording all stand on its first row."""
    if reason := _lacks(run, name):
        raise HarnessError(f"cannot measure {name}: {reason}")
    table = [[0] * len(run.references) for _ in range(width)]
    for recording, counted in zip(run.cached(recordings), run.cached(_COUNTS[name]), strict=True):
        for column, value in zip(table, counted, strict=False):
            column[recording.rows[0]] = value
    return table


def applies(run: Run, name: str) -> bool:
    """Return whether the files have what a measure needs, and are within its limits."""
    try:
        return not _lacks(run, name) and bool(run.cached(_COUNTS[name]))
    except HarnessError:
        return False


def collar_signature(run: Run, name: str) -> str:
    if name not in DEFAULT_COLLARS:
        return ""
    return f"{'der-' * (name == 'der')}collar:{_collar(run, name):.12g}"


def cp_counts(run: Run) -> list[Matched]:
    return _word_counts(run, cp_errors)


def tcp_counts(run: Run) -> list[Matched]:
    return _word_counts(run, partial(speakers.tcp_errors, collar=_collar(run, "tcpwer")))


def tcorc_counts(run: Run) -> list[tuple[int, int]]:
    return _word_counts(run, partial(speakers.tcorc_errors, collar=_collar(run, "tcorcwer")))


def attribution_counts(run: Run) -> list[Attribution]:
    return _each(run, run.cached(_within_limits), lambda r: attribution(run, r.rows))


def time_counts(run: Run) -> list[SpeechTime]:
    ignored: dict[str, list[tuple[float, float]]] = {}
    for region in run.references.ignored:
        ignored.setdefault(region.recording, []).append((region.start, region.end))
    width = _collar(run, "der")
    return _each(
        run,
        run.cached(_within_limits),
        lambda r: speech_time(r.reference, r.output, width, ignored.get(r.name, ())),
    )


_COUNTS: dict[str, Callable[[Run], Sequence[tuple[Any, ...]]]] = {
    "cpwer": cp_counts,
    "tcpwer": tcp_counts,
    "tcorcwer": tcorc_counts,
    "wder": attribution_counts,
    "der": time_counts,
}


def _lacks(run: Run, name: str) -> str:
    return next(filter(None, map(run.cached, _NEEDS[name])), "")


def _collar(run: Run, name: str) -> float:
    chosen = run.settings.collar
    return DEFAULT_COLLARS[name] if chosen is None else min(chosen, _WIDEST_COLLAR)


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
        with naming(run.outputs.source, recording.name):
            results.append(count(recording))
    return results
