"""A recording on the page: a lane for each speaker over time, whose bars lead to the words."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.comparison.runs import AnalyzedRun
from harness.diagnosis.speakers import RecordingSpeakers
from harness.scoring.run import Run
from harness.scoring.speakers.attribution import spoken_columns
from harness.scoring.speakers.recordings import recordings
from harness.scoring.speakers.segments import is_timed, span, speaker_of
from harness.transcripts.model import Segment
from harness.views.html.excerpts import Excerpt, clock, excerpts
from harness.views.results.speakers import findings

RECORDINGS = 4
"""Those with the most speaker errors are drawn."""
WIDTH = 1000
_MOST_LANES = 90
_TICKS = 5


class _Turn(NamedTuple):
    speaker: str
    start: float
    end: float
    """In seconds, or in reference words where a file has no times."""
    anchor: str = ""


class Bar(NamedTuple):
    left: float
    right: float
    """Of `WIDTH`."""
    anchor: str


class Lane(NamedTuple):
    role: str
    """"reference", "baseline" or "output"."""
    speaker: str
    bars: list[Bar]
    opens_group: bool


class Figure(NamedTuple):
    recording: str
    findings: str
    lanes: list[Lane]
    left_out: int
    """Lanes that did not fit."""
    ticks: list[str]
    excerpts: list[Excerpt]


class Lanes(NamedTuple):
    """What the macro `lanes` of the template `speakers` draws."""

    models: list[str]
    figures: list[Figure]
    recordings: int
    width: int = WIDTH


def lanes(sides: Sequence[AnalyzedRun], prefix: str, text: bool) -> Lanes | None:
    """Return the last run's worst recordings, under the baseline's lanes if there are two runs.

    `prefix` makes the anchors unique on the page. Without `text`, no word is shown.
    """
    if not (last := sides[-1].diagnosis.speakers):
        return None
    diagnosed = [(side.run, own) for side in sides if (own := side.diagnosis.speakers)]
    runs = [run for run, _ in diagnosed]
    known = [{each.position: each for each in own.recordings} for _, own in diagnosed]
    figures = [
        _figure(runs, [own[each.position] for own in known], f"{prefix}-{each.position}", text)
        for each in last.recordings[:RECORDINGS]
    ]
    return Lanes([run.model for run in runs], figures, len(last.recordings))


def _figure(runs: list[Run], found: list[RecordingSpeakers], prefix: str, text: bool) -> Figure:
    whole = [run.cached(recordings)[found[-1].position] for run in runs]
    reference, rows = whole[-1].reference, whole[-1].rows
    has_words = text and any(segment.text for segment in reference)
    columns = list(spoken_columns(runs[-1], rows)) if has_words else []
    shown = excerpts(columns, found[-1].mapping, prefix)
    timed = all(map(is_timed, [*reference, *(s for each in whole for s in each.output)]))
    if timed:
        turns = [_timed_turns(reference, [(s, e.anchor) for e in shown for s in e.said_in])]
        turns += [_timed_turns(each.output, []) for each in whole[:-1]]
        turns += [
            _timed_turns(whole[-1].output, [(s, e.anchor) for e in shown for s in e.heard_in])
        ]
    else:
        turns = [_counted_turns(runs[-1], rows, "said_in", shown)]
        turns += [_counted_turns(run, rows, "heard_in", []) for run in runs[:-1]]
        turns += [_counted_turns(runs[-1], rows, "heard_in", shown)]
    start = min((turn.start for side in turns for turn in side), default=0)
    length = max((turn.end - start for side in turns for turn in side), default=0) or 1
    drawn = list(_lanes([_bars(side, start, length) for side in turns], found))
    places = (start + length * n / (_TICKS - 1) for n in range(_TICKS))
    return Figure(
        found[-1].recording,
        findings(found[-1]),
        drawn[:_MOST_LANES],
        max(len(drawn) - _MOST_LANES, 0),
        [clock(place) if timed else f"word {place:,.0f}" for place in places],
        shown,
    )


def _timed_turns(segments: list[Segment], links: list[tuple[Segment, str]]) -> list[_Turn]:
    """Return the segments as turns, each with the first of the links that starts within it."""
    starts = sorted((speaker_of(piece), span(piece)[0], n) for n, (piece, _) in enumerate(links))
    turns = []
    for segment in segments:
        speaker, (start, end) = speaker_of(segment), span(segment)
        within = starts[bisect_left(starts, (speaker, start)) : bisect_left(starts, (speaker, end))]
        turns.append(_Turn(speaker, start, end, links[within[0][2]][1] if within else ""))
    return turns


def _counted_turns(run: Run, rows: list[int], side: str, shown: list[Excerpt]) -> list[_Turn]:
    """Return one side's words as turns that lie where the alignment puts them."""
    anchors = {n: excerpt.anchor for excerpt in shown for n in excerpt.columns}
    turns, place = [], 0
    for n, column in enumerate(spoken_columns(run, rows)):
        if segment := getattr(column, side):
            turns.append(_Turn(speaker_of(segment), place, place + 1, anchors.get(n, "")))
        place += bool(column.said)
    return turns


def _bars(turns: list[_Turn], start: float, length: float) -> dict[str, list[Bar]]:
    """Return each speaker's bars. Turns that touch on the page and lead to one place join."""
    bars: dict[str, list[Bar]] = {}
    for turn in turns:
        left, right = (WIDTH * (time - start) / length for time in (turn.start, turn.end))
        own = bars.setdefault(turn.speaker, [])
        if own and left < own[-1].right + 1 and turn.anchor == own[-1].anchor:
            own[-1] = own[-1]._replace(right=max(right, own[-1].right))
        else:
            own.append(Bar(left, right, turn.anchor))
    return bars


def _lanes(sides: list[dict[str, list[Bar]]], found: list[RecordingSpeakers]) -> Iterator[Lane]:
    """Yield each speaker of the reference above their partners, and then those without one."""
    reference, *outputs = sides
    runs = list(zip(["baseline", "output"][-len(outputs) :], outputs, found, strict=True))
    for speaker, bars in reference.items():
        yield Lane("reference", speaker, bars, True)
        for role, own, recording in runs:
            if partner := recording.mapping.get(speaker):
                yield Lane(role, partner, own.get(partner, []), False)
    for role, own, recording in runs:
        for n, speaker in enumerate(recording.extra):
            yield Lane(role, speaker, own.get(speaker, []), not n)
