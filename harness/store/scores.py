"""Scoring stored outputs against a version of their test set."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from harness import measures
from harness.comparison.analysis import analyze
from harness.pairing import current_spans
from harness.pairing.outputs import Paired, match
from harness.scoring.run import Run, score_runs
from harness.scoring.settings import Settings
from harness.store.rows import Derived, StoredScore, Version, pack
from harness.transcripts.counts import Score, Tally
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import SPAN, Transcripts


def derive(
    model: str,
    raw: Paired,
    version: Version,
    references: Transcripts,
    names: Sequence[str] = (),
    check: Callable[[Run], None] = lambda run: None,
) -> Derived:
    """Score raw outputs with the version's measures and those in `names`. `check` may refuse."""
    paired, rows = fit(raw, references)
    tally, values, lacking = Tally(), {}, rows.count(None)
    token = version.settings.get_normalizer().token(references.texts)
    if not lacking:
        [run] = score_runs(references, [(model, paired)], version.settings)
        check(run)
        timed = ["rtfx"] if run.is_timed else []
        tally, values = run.tally, analyze(run, [*version.settings.measures, *names, *timed]).values
    signature = version.settings.get_normalizer().signature(token)
    counts = lacking, len(paired.absent), tally.total
    score = StoredScore(version.id, signature, token, *counts, measures.REVISION, values)
    return Derived(score, pack(tally), rows)


def fit(raw: Paired, references: Transcripts) -> tuple[Paired, Sequence[int | None]]:
    """Return stored outputs in the order of `references`, and the row that each came from."""
    ids, own = references.labels, raw.outputs.labels
    if own == ids and SPAN not in raw.outputs.fields:
        return replace(raw, outputs=replace(raw.outputs, ids=ids)), range(len(ids))
    rows = stored_rows(references, raw.outputs)
    found = ((name, row) for name, row in zip(ids, rows, strict=True) if row is not None)
    absent = frozenset(name for name, row in found if own[row] in raw.absent)
    # A total time says nothing about part of the audio.
    seconds = raw.processing_time if len(own) == len(ids) else None
    return Paired(raw.outputs.take(rows, ids), absent, raw.extra, seconds), rows


def stored_rows(references: Transcripts, outputs: Transcripts) -> list[int | None]:
    """Return the row of each reference's output, unless that was cut from a ctm by other times."""
    rows = match(references, outputs)
    if (cut_by := outputs.fields.get(SPAN)) is None:
        return rows
    spans = current_spans(references)
    return [
        row if row is not None and cut_by[row] in (None, spans.get(name)) else None
        for name, row in zip(references.labels, rows, strict=True)
    ]


def size_of(references: Transcripts, settings: Settings) -> Score:
    """Return the score of an empty output, which tells N and the signature."""
    if not len(references):
        raise HarnessError(f"{references.source} holds no references. Give at least one.")
    silence = Paired(Transcripts("", [""] * len(references), references.ids))
    [run] = score_runs(references, [("", silence)], settings)
    return run.score()
