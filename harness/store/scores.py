"""Scoring stored outputs against a version of their test set."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from operator import mul

from harness import measures
from harness.comparison.analysis import analyze
from harness.pairing import current_spans
from harness.pairing.ids import match_ids
from harness.pairing.outputs import Paired, match
from harness.scoring.run import Run, reference_forms, score_runs
from harness.scoring.settings import Settings
from harness.store.rows import Derived, Normalized, StoredScore, Version, pack
from harness.transcripts.counts import Counts, Tally
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import SPAN, Transcripts


def derive(
    model: str,
    raw: Paired,
    version: Version,
    references: Transcripts,
    forms: list[str] | None,
    names: Sequence[str],
    check: Callable[[Run], None] = lambda run: None,
) -> Derived:
    """Score raw outputs with the version's settings and the named measures. `check` may refuse."""
    paired, rows = fit(raw, references)
    [run] = score_runs(references, [(model, paired)], version.settings, forms)
    if lacking := rows.count(None):  # It has no total, but its other rows still serve the history.
        kept = [row is not None for row in rows]
        tally = Tally(*(list(map(mul, column, kept)) for column in run.tally.columns))
        counts = run.token, lacking, len(paired.absent), Counts()
        score = StoredScore(version.id, run.signature, *counts, measures.REVISION, {}, {})
        return Derived(score, pack(tally), [])
    check(run)
    return Derived(
        score_of(run, version, [*names, *["rtfx"] * run.is_timed]), pack(run.tally), rows
    )


def score_of(run: Run, version: Version, names: Sequence[str]) -> StoredScore:
    analysis = analyze(run, names)
    chosen = [each.measure for each in analysis.measured.values()]
    return StoredScore(
        *(version.id, run.signature, run.token, 0, len(run.absent), run.tally.total),
        measures.REVISION,
        analysis.values,
        {measure.name: measure.signature(run) for measure in chosen if measure.signature},
    )


def cheap(names: Iterable[str]) -> list[str]:
    """Return the measures that need no model, which any command may compute again."""
    return [name for name in names if not measures.get_measure(name).costly]


def fit(raw: Paired, references: Transcripts) -> tuple[Paired, Sequence[int | None]]:
    """Return stored outputs in the order of `references`, and the row that each came from."""
    ids, own = references.labels, raw.outputs.labels
    if own == ids and SPAN not in raw.outputs.fields and raw.outputs.ignored == references.ignored:
        return replace(raw, outputs=replace(raw.outputs, ids=ids, ignored=[])), range(len(ids))
    rows = stored_rows(references, raw.outputs)
    found = ((name, row) for name, row in zip(ids, rows, strict=True) if row is not None)
    absent = frozenset(name for name, row in found if own[row] in raw.absent)
    # A total time says nothing about part of the audio.
    seconds = raw.processing_time if len(own) == len(ids) else None
    return Paired(raw.outputs.take(rows, ids), absent, raw.extra, seconds), rows


def stored_rows(references: Transcripts, outputs: Transcripts) -> list[int | None]:
    """Return the row of each reference's output, unless that was cut by other times.

    A ctm is cut to the references' segments, and a whole recording loses its ignored regions.
    """
    rows = match(references, outputs)
    if moved := {each.recording for each in set(references.ignored) ^ set(outputs.ignored)}:
        for row in match_ids(list(moved), references.labels, caseless=True):
            if row is not None:
                rows[row] = None
    if (cut_by := outputs.fields.get(SPAN)) is None:
        return rows
    spans = current_spans(references)
    return [
        row if row is not None and cut_by[row] in (None, spans.get(name)) else None
        for name, row in zip(references.labels, rows, strict=True)
    ]


def normalize(references: Transcripts, settings: Settings) -> Normalized:
    if not len(references):
        raise HarnessError(f"{references.source} holds no references. Give at least one.")
    forms = reference_forms(references, settings)
    silence = Paired(Transcripts("", [""] * len(references), references.ids))
    [run] = score_runs(references, [("", silence)], settings, forms)
    return Normalized(run.signature, sum(run.tally.reference_words), forms)
