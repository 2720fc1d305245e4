"""Scoring and comparing without a database."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from harness.comparison.analysis import analyze
from harness.measures.characters import character_errors
from harness.normalizers import get_normalizer
from harness.pairing.metadata import join_metadata
from harness.scoring.batches import SAFE_CHARACTERS, Words, check_lengths, word_errors
from harness.scoring.run import Run, score_runs
from harness.transcripts.alignment import Alignment
from harness.transcripts.counts import Score
from harness.transcripts.errors import HarnessError, first_few
from harness.transcripts.model import PROCESSING_TIME, SPEAKER
from harness.views.destination import StrPath
from harness.workflow.inputs import (
    Column,
    ListOptions,
    PolicyInput,
    ScoringOptions,
    Texts,
    as_outputs,
    as_paired,
    as_references,
    as_source,
    load_policy,
    make_settings,
    with_metadata,
)

if TYPE_CHECKING:
    from harness.gate.decision import Decision
    from harness.views.html import Page


def normalize(text: str, language: str = "en", normalizer: str = "standard") -> str:
    """The tokens that are scored, joined by one space."""
    if not isinstance(text, str):
        raise HarnessError(f"normalize takes one str, not {type(text).__name__}.")
    return " ".join(get_normalizer(normalizer, language).words(text))


def wer(
    references: Texts, hypotheses: Texts, language: str = "en", normalizer: str = "standard"
) -> float | None:
    """(S + D + I) / N, pooled over all utterances. `None` where N is 0."""
    return _rate("wer", word_errors, references, hypotheses, language, normalizer)


def cer(
    references: Texts, hypotheses: Texts, language: str = "en", normalizer: str = "standard"
) -> float | None:
    """The character error rate of the normalized texts. `None` without reference characters."""
    return _rate("cer", character_errors, references, hypotheses, language, normalizer)


def score(
    references: Texts,
    hypotheses: Texts,
    language: str = "en",
    normalizer: str = "standard",
    *,
    missing: str = "refuse",
    extra: str = "refuse",
    metadata: Mapping[str, Column] | None = None,
    processing_time: float | None = None,
    **options: Unpack[ListOptions],
) -> Score:
    """S, D, I, N, WER, the signature and any `measures`."""
    [run] = score_each(
        references,
        {"hypotheses": hypotheses},
        {"language": language, "normalizer": normalizer, **options},
        missing,
        extra,
        metadata,
        processing_time,
    )
    return run.score(analyze(run, run.wanted_measures).values)


def alignments(
    references: Texts, hypotheses: Texts, language: str = "en", normalizer: str = "standard"
) -> Iterator[Alignment]:
    """Each utterance word by word, in the references' order."""
    options: ScoringOptions = {"language": language, "normalizer": normalizer}
    [run] = score_each(references, {"hypotheses": hypotheses}, options)
    return (alignment for batch in run.alignments() for alignment in batch)


def compare(
    references: Texts,
    baseline: Texts,
    candidate: Texts,
    speakers: Column | None = None,
    *,
    metadata: Mapping[str, Column] | None = None,
    policy: PolicyInput = None,
    unit: str | None = None,
    testset: str | None = None,
    missing: str = "refuse",
    extra: str = "refuse",
    diagnose: bool = False,
    sensitivity: bool = False,
    **options: Unpack[ScoringOptions],
) -> "Decision":
    """May the candidate replace the baseline? `testset` names the references in the policy."""
    from harness.gate.decide import Contest, Options, decide
    from harness.gate.sensitivity import with_sensitivity

    loaded = load_policy(policy)
    name = testset or _name(references, "references")
    if loaded.testsets and name not in loaded.testsets:
        raise HarnessError(
            f"{loaded.source} has rules for {first_few(list(loaded.testsets))} and none for "
            f"{name!r}. Say which test set these references are with --testset NAME. For the "
            "general rules, give it an empty table [testsets.NAME]."
        )
    sides = {"baseline": baseline, "candidate": candidate}
    if pinned := loaded.rules(name).pinned:
        sides["pinned"] = Path(pinned)
    columns = {**(metadata or {}), **({} if speakers is None else {SPEAKER: speakers})}
    old, new, *others = score_each(references, sides, options, missing, extra, columns)
    if not len(new.references):
        raise HarnessError("nothing to compare: there are no references.")
    contests = [Contest(name, old, new, others[0] if others else None)]
    how = Options(unit, diagnose=diagnose)
    decision = decide(contests, loaded, how)
    return with_sensitivity(decision, contests, how) if sensitivity else decision


def write_report(subject: "Decision | Run", out: StrPath, page: "Page | None" = None) -> None:
    """Write a decision, or the error analysis of one run, as an HTML file."""
    from harness.comparison.profile import profile
    from harness.views.html.pages import write_comparison, write_profiles

    if isinstance(subject, Run):
        write_profiles(out, [profile(subject.references.source, subject)], [], page)
    else:
        write_comparison(out, subject, [], page)


def score_each(
    references: Texts,
    outputs: Mapping[str, Texts],
    options: ScoringOptions,
    missing: str = "refuse",
    extra: str = "refuse",
    metadata: Mapping[str, Column] | None = None,
    processing_time: float | None = None,
) -> list[Run]:
    """A run for each output, named after its file, or else by its key."""
    settings = make_settings(options)
    source = as_source(references)
    own = as_references(
        replace(source, metadata=None) if source else references, [*outputs.values()]
    )
    said = with_metadata(
        join_metadata(own, source) if source and source.metadata else own, metadata
    )
    paired = [
        as_paired(as_outputs(texts, said, key), said, missing, extra, processing_time)
        for key, texts in outputs.items()
    ]
    # Times that were given beside the references, not in them, are those of the only output.
    times = said.fields.get(PROCESSING_TIME)
    if len(paired) == 1 and times and times != own.fields.get(PROCESSING_TIME):
        paired = [paired[0].with_field(PROCESSING_TIME, times)]
    return score_runs(said, list(zip(_model_names(outputs), paired, strict=True)), settings)


def _rate(
    measure: str,
    count: Callable[[list[str], list[str], Words], tuple[int, int]],
    references: Texts,
    hypotheses: Texts,
    language: str,
    normalizer: str,
) -> float | None:
    """One rate alone needs no split into S, D and I, and one short pair needs no pairing."""
    words = get_normalizer(normalizer, language).words
    if (
        isinstance(references, str)
        and isinstance(hypotheses, str)
        and len(references) + len(hypotheses) <= SAFE_CHARACTERS
    ):
        errors, length = count([references], [hypotheses], words)
    elif as_source(references):  # It may have alternatives.
        scored = score(references, hypotheses, language, normalizer, measures=[measure])
        return scored.measures.get(measure, scored.wer)
    else:
        said = as_references(references)
        heard = as_paired(as_outputs(hypotheses, said), said).outputs
        check_lengths([said, heard], words)
        errors, length = count(said.texts, heard.texts, words)
    return errors / length if length else None


def _name(texts: Texts, default: str, depth: int = 1) -> str:
    """A file's base name, after `depth - 1` of its folders."""
    source = as_source(texts)
    if source is None or source.path == "-":
        return default
    return "/".join(Path(source.path).absolute().parts[1:][-depth:])


def _model_names(outputs: Mapping[str, Texts]) -> Sequence[str]:
    """`v1/hyp.txt` and `v2/hyp.txt` are told apart by their folder."""
    for depth in (1, 2):
        names = [_name(texts, key, depth) for key, texts in outputs.items()]
        if len(set(names)) == len(names):
            return names
    return [f"{_name(texts, key)} ({key})" for key, texts in outputs.items()]
