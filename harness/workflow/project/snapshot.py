"""One state of a project, with scores that are always current.

A stored score is used only if it was made from the latest version of its test set under the
normalizer's present signature. Any other is made again from the raw text.
"""

import logging
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from harness.scoring.run import Run
from harness.scoring.signatures import renewed, with_parts
from harness.store.database import Database
from harness.store.reader import Reader, reading
from harness.store.rows import Derived, StoredRun, StoredScore, Version, as_tally, unpack
from harness.store.scores import fit, normalize, score_of
from harness.transcripts.counts import Score, Tally
from harness.transcripts.errors import HarnessError, plural
from harness.transcripts.records import RunRecord, TestSetRecord

log = logging.getLogger("harness")


class NotComparableError(HarnessError):
    """A test set on which two models cannot be compared."""


class Snapshot:
    def __init__(self, store: Reader) -> None:
        self.store = store
        self.rescored: dict[int, Derived] = {}
        """By run id: the scores that were out of date."""

    def score(self, stored: StoredRun) -> StoredScore:
        if score := self.store.current_score(stored):
            return score
        if stored.id not in self.rescored:
            self.rescored[stored.id] = self.store.derive(stored)
        return self.rescored[stored.id].score

    def check_comparable(self, stored: StoredRun) -> None:
        if lacking := self.score(stored).lacking:
            raise NotComparableError(
                f"{stored.info.model!r} is not comparable on test set {stored.testset!r}: it lacks "
                f"{plural(lacking, 'id')} that the test set gained or gave new times later. "
                "Supply the outputs with `asr-harness run add --append`."
            )

    def counts(self, stored: StoredRun) -> "array[int]":
        """Return every utterance's N, followed by every S, D and I. NumPy can use it as it is."""
        self.check_comparable(stored)
        return self.partial_counts(stored)

    def partial_counts(self, stored: StoredRun) -> "array[int]":
        """Return the same for any run. An utterance that it lacks has only zeros."""
        self.score(stored)
        fresh = self.rescored.get(stored.id)
        return unpack(fresh.tally if fresh else self.store.tally(stored))

    def tally(self, stored: StoredRun) -> Tally:
        return as_tally(self.counts(stored))

    def run(self, stored: StoredRun) -> Run:
        version, tally = self.store.testsets[stored.testset], self.tally(stored)
        references = self.store.references(version)
        paired, _ = fit(self.store.outputs(stored), references)
        run = Run.of(stored.info.model, references, paired, version.settings, tally)
        if not references.segments and run.texts.keeps:
            run.texts.said_forms = self.store.forms(version)
        return run

    def _unlike_the_others(self, testset: str, score: StoredScore) -> list[str]:
        """Return the measures that another model gave than in the test set's newest run."""
        parts = score.measure_signatures.items()
        return [name for name, part in parts if self._newest.get((testset, name), part) != part]

    @cached_property
    def _newest(self) -> dict[tuple[str, str], str]:
        """The newest stored signature of each test set and measure."""
        return {
            (run.testset, name): part
            for run in sorted(self.store.runs, key=lambda run: run.id)
            if (score := self.store.current_score(run))
            for name, part in score.measure_signatures.items()
        }

    def record(self, stored: StoredRun, names: Sequence[str] = ()) -> RunRecord:
        """Return the run with its stored measures, its test set's and those in `names`."""
        version, score = self.store.testsets[stored.testset], self.score(stored)
        values, parts = dict(score.measures), dict(score.measure_signatures)
        for name in self._unlike_the_others(stored.testset, score):
            del values[name], parts[name]
        if not score.lacking and (others := [name for name in names if name not in values]):
            more = score_of(self.run(stored), version, others)
            for name in self._unlike_the_others(stored.testset, more):
                raise HarnessError(
                    f"the stored {name} on {stored.testset!r} is from another model than this "
                    f"machine's ({more.measure_signatures[name]}), so the two do not compare. Use "
                    f"that model, or give the newest run to `run add --measure {name}` again."
                )
            values, parts = values | more.measures, parts | more.measure_signatures
        totals = Score(
            **vars(score.counts),
            signature=with_parts(score.signature, parts.values()),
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
        """Describe a version. The latest has the N and the signature that its scores have today."""
        is_latest = version is self.store.testsets[version.name]
        if is_latest and version.signature != renewed(version.signature, version.settings):
            now = normalize(self.store.references(version), version.settings)
            version = replace(version, reference_words=now.reference_words, signature=now.signature)
        return TestSetRecord(
            version.name,
            version.number,
            version.created,
            version.source,
            version.utterances,
            version.reference_words,
            version.header["fields"],
            version.settings.language,
            version.settings.normalizer,
            version.signature,
            version.settings.measures,
            runs=len(self.store.runs_on(version.name)),
            baseline=self.store.baselines.get(version.name),
            user=version.username,
            changes=version.changes,
            changed_rows=version.changed_rows,
            audio_root=version.header["audio_root"] or None,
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
