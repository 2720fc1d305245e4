"""What WER leaves out. `docs/measures.md` defines each measure."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from harness.errors import unknown
from harness.scoring.measures import characters, times, totals
from harness.scoring.measures.measure import KeywordRow, MarkRow, Measure, Measured
from harness.scoring.settings import Settings

__all__ = [
    "MEASURES",
    "REVISION",
    "KeywordRow",
    "MarkRow",
    "Measure",
    "Measured",
    "check_settings",
    "select",
]

REVISION = 1
"""Stored values carry it. Raise it whenever a measure's definition changes."""

_WORDS = "at least one reference word"


def _share(part: Any, whole: Any) -> tuple[Any, Any]:
    return part, whole


_from_edits = partial(Measure, needs=_WORDS, direct=totals.edit_columns, width=4)
_latency = partial(Measure, needs="a processing_time for every output", show=times.show_seconds)

_ALL = (
    Measure(
        "cer",
        "Character error rate",
        _WORDS,
        ratio=_share,
        meter=characters.meter,
        direct=characters.direct,
    ),
    _from_edits("mer", "Match error rate", ratio=totals.match_errors),
    _from_edits("wil", "Word information lost", ratio=totals.information_lost),
    _from_edits(
        "wip",
        "Word information preserved",
        higher_is_better=True,
        ratio=totals.information_preserved,
    ),
    Measure(
        "ser",
        "Sentence error rate",
        "at least one utterance",
        ratio=_share,
        direct=totals.wrong_utterances,
    ),
    Measure(
        "rtfx",
        "Speed (RTFx)",
        "a duration for every utterance, and --processing-time or a processing_time for every "
        "output",
        higher_is_better=True,
        show=times.show_speed,
        time=times.rtfx,
    ),
    _latency("latency_p50", "Median latency", time=partial(times.latency, percentile=50)),
    _latency("latency_p95", "95th percentile latency", time=partial(times.latency, percentile=95)),
)

MEASURES: dict[str, Measure] = {measure.name: measure for measure in _ALL}


def select(names: Iterable[str]) -> tuple[str, ...]:
    """The measures that a user named, in order and once each. WER is always there anyway."""
    chosen: list[str] = []
    for name in names:
        if name == "all":
            chosen.extend(MEASURES)
        elif name in MEASURES:
            chosen.append(name)
        elif name != "wer":
            raise unknown("measure", name, [*MEASURES, "wer", "all"])
    return tuple(dict.fromkeys(chosen))


def check_settings(settings: Settings, keywords_source: str, weights_source: str) -> None:
    """Refuse a bad keyword file, weight file or pattern. The sources name the files."""
    settings.get_normalizer()
