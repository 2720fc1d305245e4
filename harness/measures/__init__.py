"""What WER leaves out. `docs/measures.md` defines each measure."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from harness.measures import (
    boundaries,
    characters,
    formatting,
    identifiers,
    keywords,
    semantic,
    times,
    totals,
    weights,
)
from harness.measures.measure import MarkRow, Measure, Measured
from harness.scoring.settings import Settings
from harness.transcripts.errors import unknown
from harness.transcripts.keywords import KeywordRow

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
_error_rate = partial(Measure, ratio=_share)
_keyword = partial(Measure, higher_is_better=True, meter=keywords.meter, width=3)
_formatting = partial(Measure, meter=formatting.meter, width=5)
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
    _keyword(
        "keyword_recall",
        "Keyword recall",
        "keywords that occur in the references, from --keywords or an entities field",
        ratio=keywords.recall,
    ),
    _keyword(
        "keyword_precision",
        "Keyword precision",
        "keywords that occur in the output, from --keywords or an entities field",
        ratio=keywords.precision,
    ),
    _error_rate(
        "identifier_wer",
        "Identifier WER",
        "a number, a code or a match of --identifier-pattern in the references",
        meter=identifiers.meter,
    ),
    _error_rate(
        "semantic_wer",
        "Semantic WER (rule-based)",
        "references in English with at least one word",
        meter=semantic.meter,
    ),
    _error_rate(
        "weighted_wer",
        "Weighted WER",
        "--weights, and a reference word that weighs more than 0",
        meter=weights.meter,
    ),
    _error_rate("compound_wer", "Compound WER", _WORDS, meter=boundaries.meter),
    _formatting(
        "punctuation_f1",
        "Punctuation F1",
        "punctuation in the references, after words that the output has a word for",
        higher_is_better=True,
        ratio=formatting.f1,
    ),
    _formatting(
        "case_error_rate",
        "Case error rate",
        "rightly recognized words in a script that has capitals",
        ratio=formatting.case_errors,
        tabled=False,
    ),
    Measure(
        "rtfx",
        "Speed (RTFx)",
        "a duration and an output for every utterance, and --processing-time or a "
        "processing_time for every output",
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
    words = settings.get_normalizer().words
    keywords.check(settings.keywords, words, keywords_source)
    weights.read_weights(settings.weights, words, weights_source)
    identifiers.compile_pattern(settings.identifier_pattern)
