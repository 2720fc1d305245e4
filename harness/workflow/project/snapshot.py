"""One state of a project, with scores that are always current.

A stored score is used only if it was made from the latest version of its test set under the
normalizer's present signature. Any other is made again from the raw text.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from harness import measures
from harness.comparison.analysis import analyze
from harness.pairing.outputs import Paired, match
from harness.scoring.run import Run, score_runs
from harness.store.database import Database
from harness.store.reader import Reader, reading
from harness.store.rows import StoredRun, StoredScore, Version, pack, unpack
from harness.transcripts.counts import Score, Tally
from harness.transcripts.errors import HarnessError, plural
from harness.transcripts.model import SPAN, Transcripts
from harness.transcripts.records import RunRecord, TestSetRecord

log = logging.getLogger("harness")


class NotComparableError(HarnessError):
    """A test set on which two models cannot be compared."""


@dataclass(frozen=True)
class Derived:
    """What is stored beside a run's raw text."""

    score: StoredScore
    tally: bytes


def derive(
    model: str, raw: Paired, version: Version, references: Transcripts, names: Sequence[str] = ()
) -> Derived:
    """Score raw outputs against a version, with its own measures and those in `names`."""
    paired, lacking = fit(raw, references)
    tally, values = Tally(), {}
    token = version.settings.get_normalizer().token(references.texts)
    if not lacking:
        [run] = score_runs(references, [(model, paired)], version.settings)
        timed = ["rtfx"] if run.is_timed else []
        tally, values = run.tally, analyze(run, [*version.settings.measures, *names, *timed]).values
    signature = version.settings.get_normalizer().signature(token)
    counts = lacking, len(paired.absent), tally.total
    return Derived(
        StoredScore(version.id, signature, token, *counts, measures.REVISION, values), pack(tally)
    )


def fit(raw: Paired, references: Transcripts) -> tuple[Paired, int]:
    """Stored outputs in the order of `references`, and how many of its ids they lack."""
    ids = references.labels
    if raw.outputs.labels == ids and SPAN not in raw.outputs.fields:
        return replace(raw, outputs=replace(raw.outputs, ids=ids)), 0
    rows, own = stored_rows(references, raw.outputs), raw.outputs.labels
    found = ((name, row) for name, row in zip(ids, rows, strict=True) if row is not None)
    absent = [name for name, row in found if own[row] in raw.absent]
    # A total time says nothing about part of the audio.
    seconds = raw.processing_time if len(own) == len(ids) else None
    paired = Paired(raw.outputs.take(rows, ids), frozenset(absent), raw.extra, seconds)
    return paired, rows.count(None)


def stored_rows(references: Transcripts, outputs: Transcripts) -> list[int | None]:
    """For each reference, the row of its output, unless that was cut from a ctm by other times."""
    rows = match(references, outputs)
    if (cut_by := outputs.fields.get(SPAN)) is None:
        return rows
    from harness.pairing.timing import current_spans

    spans = current_spans(references)
    return [
        row if row is not None and cut_by[row] in (None, spans.get(name)) else None
        for name, row in zip(references.labels, rows, strict=True)
    ]


class Snapshot:
    def __init__(self, store: Reader) -> None:
        self.store = store
        self._references: tuple[Version, Transcripts] | None = None
        self._signatures: dict[tuple[int, str], str] = {}
        self.rescored: dict[int, Derived] = {}
        """By run id: the scores that were out of date."""

    def references(self, version: Version) -> Transcripts:
        if self._references is None or self._references[0] is not version:
            self._references = version, self.store.references(version)
        return self._references[1]

    def signature(self, version: Version, token: str) -> str:
        if (key := (version.id, token)) not in self._signatures:
            self._signatures[key] = version.settings.get_normalizer().signature(token)
        return self._signatures[key]

    def is_current(self, stored: StoredRun) -> bool:
        version, score = self.store.testsets[stored.testset], stored.score
        return (
            score is not None
            and score.version_id == version.id
            and score.signature == self.signature(version, score.token)
        )

    def derive(self, stored: StoredRun) -> Derived:
        """From raw text, whatever is stored."""
        version = self.store.testsets[stored.testset]
        names = list(stored.score.measures) if stored.score else []
        raw, references = self.store.outputs(stored), self.references(version)
        return derive(stored.info.model, raw, version, references, names)

    def score(self, stored: StoredRun) -> StoredScore:
        if stored.score and self.is_current(stored):
            return stored.score
        if stored.id not in self.rescored:
            self.rescored[stored.id] = self.derive(stored)
        return self.rescored[stored.id].score

    def check_comparable(self, stored: StoredRun) -> None:
        if lacking := self.score(stored).lacking:
            raise NotComparableError(
                f"{stored.info.model!r} is not comparable on test set {stored.testset!r}: it lacks "
                f"{plural(lacking, 'id')} that the test set gained or gave new times later. "
                "Supply the outputs with `asr-harness run add --append`."
            )

    def tally(self, stored: StoredRun) -> Tally:
        self.check_comparable(stored)
        fresh = self.rescored.get(stored.id)
        return unpack(fresh.tally if fresh else self.store.tally(stored))

    def run(self, stored: StoredRun) -> Run:
        version, tally = self.store.testsets[stored.testset], self.tally(stored)
        references = self.references(version)
        paired, _ = fit(self.store.outputs(stored), references)
        token = self.score(stored).token
        return Run.of(stored.info.model, references, paired, version.settings, tally, token)

    def record(self, stored: StoredRun, names: Sequence[str] = ()) -> RunRecord:
        """With the measures stored for it, those of its test set and those in `names`."""
        version, score = self.store.testsets[stored.testset], self.score(stored)
        values = score.measures if score.measures_revision == measures.REVISION else {}
        wanted = (*score.measures, *version.settings.measures, *names)
        if not score.lacking and (others := [name for name in wanted if name not in values]):
            values = values | analyze(self.run(stored), others).values
        totals = Score(
            **vars(score.counts),
            signature=score.signature,
            token=score.token,
            utterances=version.utterances,
            missing=score.missing,
            extra=stored.extra,
            measures=values,
        )
        return RunRecord(
            **vars(stored.info),
            testset=stored.testset,
            testset_version=version.number,
            source=stored.source,
            processing_time=stored.processing_time,
            is_baseline=self.store.baselines.get(stored.testset) == stored.info.model,
            was_baseline=stored.info.model in self.store.past_baselines(stored.testset),
            score=None if score.lacking else totals,
            lacking=score.lacking,
        )

    def testset(self, version: Version) -> TestSetRecord:
        return TestSetRecord(
            version.name,
            version.number,
            version.created,
            version.header["source"],
            version.utterances,
            version.reference_words,
            version.field_names,
            version.settings.language,
            version.settings.normalizer,
            self.signature(version, version.token),
            version.settings.measures,
            runs=len(self.store.runs_on(version.name)),
            baseline=self.store.baselines.get(version.name),
        )


@contextmanager
def take_snapshot(database: Database) -> Iterator[Snapshot]:
    with reading(database) as store:
        snapshot = Snapshot(store)
        yield snapshot
    if snapshot.rescored:
        log.warning(
            "rescored %s from raw text, since the normalizer or the test set has changed. "
            "`asr-harness db rescore` stores the new scores.",
            plural(len(snapshot.rescored), "run"),
        )
