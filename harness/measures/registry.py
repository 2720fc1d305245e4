"""The measures by name."""

from collections.abc import Iterable
from functools import partial

from harness import measures
from harness.measures import (
    boundaries,
    characters,
    identifiers,
    keywords,
    ratios,
    semantic,
    times,
    weights,
)
from harness.measures.measure import Measure
from harness.scoring.settings import Settings
from harness.transcripts.errors import unknown

REVISION = 1
"""Stored values carry it. Raise it whenever a measure's definition changes."""

_WORDS = "at least one reference word"

_from_edits = partial(Measure, needs=_WORDS, direct=lambda run: run.tally.columns)
_error_rate = partial(Measure, ratio=ratios.share)
_keyword = partial(Measure, higher_is_better=True, meter=keywords.meter, width=3)
_formatting = partial(Measure, meter=lambda run: measures.formatting.meter(run), width=5)
_seconds = partial(times.show, suffix=" s")
_latency = partial(Measure, needs="a processing_time for every output", show=_seconds)

_ALL = (
    _error_rate("cer", "Character error rate", _WORDS, direct=characters.direct),
    _from_edits("mer", "Match error rate", ratio=ratios.match_errors),
    _from_edits("wil", "Word information lost", ratio=ratios.information_lost),
    _from_edits(
        "wip",
        "Word information preserved",
        higher_is_better=True,
        ratio=ratios.information_preserved,
    ),
    _error_rate(
        "ser",
        "Sentence error rate",
        "at least one utterance",
        direct=lambda run: (list(map(bool, run.tally.errors)), [1] * len(run.references)),
    ),
    _keyword(
        "keyword_recall",
        "Keyword recall",
        "keywords that occur in the references, from --keywords or an entities field",
        ratio=lambda found, said, heard: (found, said),
    ),
    _keyword(
        "keyword_precision",
        "Keyword precision",
        "keywords that occur in the output, from --keywords or an entities field",
        ratio=lambda found, said, heard: (found, heard),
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
        ratio=ratios.punctuation_f1,
    ),
    _formatting(
        "case_error_rate",
        "Case error rate",
        "rightly recognized words in a script that has capitals",
        ratio=lambda *sums: (sums[3], sums[4]),
        tabled=False,
    ),
    Measure(
        "rtfx",
        "Speed (RTFx)",
        "a duration and an output for every utterance, and --processing-time or a "
        "processing_time for every output",
        higher_is_better=True,
        show=partial(times.show, suffix="x"),
        time=times.rtfx,
    ),
    _latency("latency_p50", "Median latency", time=partial(times.latency, percentile=50)),
    _latency("latency_p95", "95th percentile latency", time=partial(times.latency, percentile=95)),
)

MEASURES: dict[str, Measure] = {measure.name: measure for measure in _ALL}


def select(names: Iterable[str]) -> tuple[str, ...]:
    """Return the named measures in order and once each, without WER, which is always there."""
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
