"""Normalizing and scoring texts and files, without a database."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from harness.comparison.analysis import analyze
from harness.comparison.where import Where, WhereInput
from harness.formats import Source, read_lines
from harness.normalizers import Normalizer, get_normalizer, likely_language
from harness.pairing import join_metadata
from harness.scoring import rates
from harness.scoring.batches import SAFE_CHARACTERS, check_lengths, normal_forms
from harness.scoring.mispairing import refuse_mispaired
from harness.scoring.run import Run, score_runs
from harness.transcripts.alignment import Alignment
from harness.transcripts.counts import Score
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import PROCESSING_TIME, Transcripts
from harness.workflow import inputs
from harness.workflow.inputs import Column, Texts
from harness.workflow.settings import ListOptions, ScoringOptions, make_settings


def normalize(
    text: str,
    language: str | None = None,
    normalizer: str = "standard",
    **options: Unpack[ListOptions],
) -> str:
    """Return the tokens that are scored, joined by one space."""
    if not isinstance(text, str):
        raise HarnessError(f"normalize takes one str, not {type(text).__name__}.")
    return " ".join(_normalizer_for([text], language, normalizer, options).words(text))


def normalize_file(
    path: str, encoding: str, options: ScoringOptions, explain: bool
) -> dict[str, Any]:
    """Return the signature and each line's tokens, with the rules that made them if asked."""
    lines = Transcripts(Source(path).name, read_lines(path, encoding))
    chosen = make_settings(options, references=lines).get_normalizer()
    forms = normal_forms(lines.texts, [chosen.words] * len(lines))
    rows = [
        {"text": text, "normalized": tokens}
        | ({"changes": [vars(each) for each in chosen.explain(text)]} if explain else {})
        for text, tokens in zip(lines.texts, forms, strict=True)
    ]
    return {"signature": chosen.signature(chosen.token(lines.texts)), "lines": rows}


def wer(
    references: Texts,
    hypotheses: Texts,
    language: str | None = None,
    normalizer: str = "standard",
    **options: Unpack[ListOptions],
) -> float | None:
    """Return (S + D + I) / N, pooled over all utterances, or `None` where N is 0."""
    return _rate("wer", references, hypotheses, language, normalizer, options)


def cer(
    references: Texts,
    hypotheses: Texts,
    language: str | None = None,
    normalizer: str = "standard",
    **options: Unpack[ListOptions],
) -> float | None:
    """Return the character error rate of the normalized texts, or `None` without characters."""
    return _rate("cer", references, hypotheses, language, normalizer, options)


def score(
    references: Texts,
    hypotheses: Texts,
    language: str | None = None,
    normalizer: str = "standard",
    *,
    missing: str = "refuse",
    extra: str = "refuse",
    metadata: Mapping[str, Column] | None = None,
    processing_time: float | None = None,
    where: WhereInput = None,
    **options: Unpack[ListOptions],
) -> Score:
    """Return S, D, I, N, WER, the signature and any `measures`."""
    chosen: ScoringOptions = {"language": language, "normalizer": normalizer, **options}
    outputs = {"hypotheses": hypotheses}
    [run] = score_each(references, outputs, chosen, missing, extra, metadata, processing_time)
    return analyze(Where.parse(where).narrow(run), run.wanted_measures).score


def alignments(
    references: Texts,
    hypotheses: Texts,
    language: str | None = None,
    normalizer: str = "standard",
    **options: Unpack[ListOptions],
) -> Iterator[Alignment]:
    """Yield each utterance word by word, in the references' order."""
    chosen: ScoringOptions = {"language": language, "normalizer": normalizer, **options}
    [run] = score_each(references, {"hypotheses": hypotheses}, chosen)
    return (alignment for batch in run.alignments() for alignment in batch)


def score_each(
    references: Texts,
    outputs: Mapping[str, Texts],
    options: ScoringOptions,
    missing: str = "refuse",
    extra: str = "refuse",
    metadata: Mapping[str, Column] | None = None,
    processing_time: float | Mapping[str, float] | None = None,
) -> list[Run]:
    """Return a run for each output, named after its file, or else by its key.

    `processing_time` is that of every output, or of some by their keys.
    """
    source, own_fields = inputs.as_source(references), {}

    def with_fields(own: Transcripts) -> Transcripts:
        own_fields.update(own.fields)
        joined = join_metadata(own, source) if source and source.metadata else own
        return inputs.with_metadata(joined, metadata)

    bare = replace(source, metadata=None) if source else references
    said, heard = inputs.as_sides(bare, outputs, with_fields)
    settings = make_settings(options, references=said)
    paired = [
        inputs.as_paired(each, said, missing, extra, _time_of(key, processing_time))
        for key, each in zip(outputs, heard, strict=True)
    ]
    # Times that were given beside the references, not in them, are those of the only output.
    times = said.fields.get(PROCESSING_TIME)
    if len(paired) == 1 and times and times != own_fields.get(PROCESSING_TIME):
        paired = [paired[0].with_field(PROCESSING_TIME, times)]
    runs = score_runs(said, list(zip(_model_names(outputs), paired, strict=True)), settings)
    for run in runs:
        if run.outputs.origin:  # Texts in memory were paired by the caller's own code.
            refuse_mispaired(run)
    return runs


def file_name(texts: Texts, default: str, depth: int = 1) -> str:
    """Return the last `depth` parts of a file's path, or `default` where there is no file."""
    source = inputs.as_source(texts)
    if source is None or source.path == "-":
        return default
    return "/".join(Path(source.path).absolute().parts[1:][-depth:])


def _model_names(outputs: Mapping[str, Texts]) -> list[str]:
    """Tell `v1/hyp.txt` and `v2/hyp.txt` apart by their folder."""
    for depth in (1, 2):
        names = [file_name(texts, key, depth) for key, texts in outputs.items()]
        if len(set(names)) == len(names):
            return names
    return [f"{file_name(texts, key)} ({key})" for key, texts in outputs.items()]


def _time_of(key: str, seconds: float | Mapping[str, float] | None) -> float | None:
    return seconds.get(key) if isinstance(seconds, Mapping) else seconds


def _normalizer_for(
    texts: list[str], language: str | None, name: str, options: ListOptions
) -> Normalizer:
    language = language or likely_language(texts)
    if not options:  # Calls in a loop must not pay for checking what is not there.
        return get_normalizer(name, language)
    return make_settings({"language": language, "normalizer": name, **options}).get_normalizer()


def _rate(
    measure: str,
    references: Texts,
    hypotheses: Texts,
    language: str | None,
    normalizer: str,
    options: ListOptions,
) -> float | None:
    """Return one rate. Plain texts need no split into S, D and I, and one short pair no pairing."""
    if (
        isinstance(references, str)
        and isinstance(hypotheses, str)
        and len(references) + len(hypotheses) <= SAFE_CHARACTERS
    ):
        said, heard = [inputs.as_text(references)], [inputs.as_text(hypotheses)]
        rules = _normalizer_for(said, language, normalizer, options)
    elif inputs.is_plain(references) and inputs.is_plain(hypotheses):
        own = inputs.as_references(references)
        outputs = inputs.as_paired(inputs.as_outputs(hypotheses, own), own).outputs
        said, heard = own.texts, outputs.texts
        rules = _normalizer_for(said, language, normalizer, options)
        check_lengths([own, outputs], rules.words)
    else:
        options = options | {"measures": [measure]}
        scored = score(references, hypotheses, language, normalizer, **options)
        return scored.measures.get(measure, scored.wer)
    count = rates.word_errors if measure == "wer" else rates.character_errors
    errors, length = count(said, heard, rules)
    return errors / length if length else None
