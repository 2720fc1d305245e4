"""The measures by name. Each one's module loads when it is first measured."""

from collections.abc import Iterable
from functools import lru_cache, partial

from harness import measures
from harness.measures import by_token, fields, ratios, speakers
from harness.measures.measure import Measure
from harness.scoring.run import Run
from harness.scoring.settings import Settings
from harness.transcripts.counts import MIXED, signature_parts
from harness.transcripts.errors import HarnessError, unknown
from harness.transcripts.model import ENTITY_CLASSES

REVISION = 2
"""Stored values carry it. Raise it whenever a measure's definition changes."""

_WORDS = "at least one reference word"

_from_edits = partial(Measure, needs=_WORDS, direct=lambda run: run.tally.columns)
_error_rate = partial(Measure, ratio=ratios.share)
_keyword = partial(
    Measure, higher_is_better=True, meter=lambda run: measures.keywords.meter(run), width=3
)
_formatting = partial(Measure, direct=lambda run: measures.formatting.direct(run))
_latency = partial(
    Measure, needs="a processing_time for every output", show=partial(fields.show, suffix=" s")
)

_GENERAL = (
    _error_rate(
        "cer", "Character error rate", _WORDS, direct=lambda run: measures.characters.direct(run)
    ),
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
        ratio=ratios.recall,
    ),
    _keyword(
        "keyword_precision",
        "Keyword precision",
        "keywords that occur in the output, from --keywords or an entities field",
        ratio=ratios.precision,
    ),
    _error_rate(
        "identifier_wer",
        "Identifier WER",
        "a number, a code or a match of --identifier-pattern in the references",
        meter=lambda run: measures.identifiers.meter(run),
    ),
    _error_rate(
        "semantic_wer",
        "Semantic WER (rule-based)",
        "references in English with at least one word",
        meter=lambda run: measures.semantic.meter(run),
    ),
    _error_rate(
        "weighted_wer",
        "Weighted WER",
        "--weights, and a reference word that weighs more than 0",
        meter=lambda run: measures.weights.meter(run),
    ),
    _error_rate(
        "compound_wer", "Compound WER", _WORDS, meter=lambda run: measures.boundaries.meter(run)
    ),
    _formatting(
        "punctuation_f1",
        "Punctuation F1",
        "punctuation in the references, after words that the output has a word for",
        higher_is_better=True,
        ratio=ratios.punctuation_f1,
        table=lambda run: measures.formatting.table(run),
    ),
    _formatting(
        "case_error_rate",
        "Case error rate",
        "rightly recognized words in a script that has capitals",
        ratio=ratios.case_errors,
    ),
    Measure(
        "rtfx",
        "Speed (RTFx)",
        "a duration and an output for every utterance, and --processing-time or a "
        "processing_time for every output",
        higher_is_better=True,
        show=partial(fields.show, suffix="x"),
        time=lambda run: measures.times.rtfx(run),
    ),
    _latency("latency_p50", "Median latency", time=lambda run: measures.times.latency(run, 50)),
    _latency(
        "latency_p95", "95th percentile latency", time=lambda run: measures.times.latency(run, 95)
    ),
)

_entities = partial(
    _error_rate, needs="references whose entities have classes", higher_is_better=True
)

_STANDING = (
    *(
        _error_rate(
            f"wer_by_{token}",
            f"WER by {token}",
            f"references in a language that is scored by {token}",
            direct=partial(by_token.direct, token=token),
            in_all=lambda run: run.token == MIXED,
        )
        for token in ("word", "character")
    ),
    _entities(
        "entity_accuracy",
        "Entity accuracy",
        direct=lambda run: measures.entities.direct(run),
        table=lambda run: measures.entities.table(run),
        in_all=lambda run: bool(_entity_kinds(run)),
    ),
)
"""Shown wherever they apply, without being asked for."""

_MEANING = _error_rate(
    "meaning_distance",
    "Meaning distance",
    _WORDS,
    direct=lambda run: measures.meaning.direct(run),
    table=lambda run: measures.meaning.table(run),
    signature=lambda run: measures.meaning.signature(),
    costly=True,
)

MEASURES: dict[str, Measure] = {
    measure.name: measure for measure in (*_GENERAL, *_STANDING, *speakers.MEASURES, _MEANING)
}


@lru_cache(256)
def get_measure(name: str) -> Measure:
    """Return one of `MEASURES`, or a measure such as `cost:sum` or `entity_accuracy:DATE`."""
    if name in MEASURES:
        return MEASURES[name]
    field, _, statistic = name.rpartition(":")
    if kind := name.startswith("entity_accuracy:") and name.partition(":")[2].upper():
        direct = partial(measures.entities.direct, kind=kind)
        needs = f"references with entities of the class {kind}"
        return _entities(name, f"Entity accuracy, {kind}", needs=needs, direct=direct)
    if not field:
        raise unknown("measure", name, [*MEASURES, "wer", "all"])
    if statistic not in fields.STATISTICS:
        raise HarnessError(
            f"no measure {name!r:.80}. After a field's name, write one of "
            f"{', '.join(f':{each}' for each in fields.STATISTICS)}."
        )
    value = partial(fields.statistic, field=field, name=statistic)
    needs = f"a number in the field {field!r} of every output"
    return Measure(name, f"{field} ({statistic})", needs, show=fields.show, time=value)


def select(names: Iterable[str]) -> tuple[str, ...]:
    """Return the named measures in order and once each, without WER, which is always there."""
    chosen: list[str] = []
    for name in names:
        if name == "all":
            chosen += [measure.name for measure in _GENERAL]
        elif name != "wer":
            chosen.append(get_measure(name).name)
    return tuple(dict.fromkeys(chosen))


def measures_for(run: Run, names: Iterable[str]) -> list[Measure]:
    """Return the named measures, and those that the run's own text calls for."""
    chosen, optional = list(select(names)), list(_STANDING)
    if set(chosen).issuperset(select(["all"])):
        optional = list(MEASURES.values())
        chosen += [f"entity_accuracy:{kind}" for kind in _entity_kinds(run)]
    chosen += [measure.name for measure in optional if measure.in_all and measure.in_all(run)]
    chosen += ["der"] * (signature_parts(run.signature).get("rate") == "der")
    return list(map(get_measure, dict.fromkeys(chosen)))


def _entity_kinds(run: Run) -> list[str]:
    return measures.entities.kinds(run) if ENTITY_CLASSES in run.references.fields else []


def check_settings(settings: Settings, keywords_source: str, weights_source: str) -> None:
    """Refuse a bad keyword file, weight file or pattern. The sources name the files."""
    words = settings.get_normalizer().words
    if settings.keywords:
        measures.keywords.check(settings.keywords, words, keywords_source)
    if settings.weights:
        measures.weights.check(settings.weights, words, weights_source)
    if settings.identifier_pattern:
        measures.identifiers.compile_pattern(settings.identifier_pattern)
