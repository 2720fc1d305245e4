"""One test set's stored runs, on all of its utterances or on some."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from harness.comparison.analysis import analyze
from harness.comparison.difference import error_rows, main_rows
from harness.comparison.units import Fields
from harness.comparison.where import Where, on_rows
from harness.scoring.run import Run
from harness.stats.sample import Ints
from harness.store.rows import StoredRun
from harness.transcripts.counts import Counts, Score, signature_parts
from harness.transcripts.records import RunRecord
from harness.workflow.project.snapshot import Snapshot


class Series:
    """The runs, oldest first. Their texts are loaded only where the stored counts do not do."""

    def __init__(self, snapshot: Snapshot, name: str, fields: Fields, kept: list[int]) -> None:
        self.snapshot, self.name, self.size = snapshot, name, len(kept)
        self.fields, self._kept = fields, np.array(kept)
        self._stored = snapshot.store.runs_on(name)
        self._narrowed = self.size < snapshot.store.testset(name).utterances
        self._loaded_score: Score | None = None
        self.records = [snapshot.record(run) for run in self._stored.values()]
        if self._narrowed:
            self.fields = {key: [column[row] for row in kept] for key, column in fields.items()}
            self.records = [replace(r, score=self._narrowed_score(r)) for r in self.records]

    def rows(self, record: RunRecord) -> Ints:
        """Return the errors and N of each utterance."""
        rows = stored_rows(self.snapshot, self._stored[record.model])
        return rows[self._kept] if self._narrowed else rows

    def partial_rows(self, record: RunRecord) -> Ints:
        """Return the word errors and N of each utterance, and zeros for those that a run lacks."""
        counts = self.snapshot.partial_counts(self._stored[record.model])
        return error_rows(_by_row(counts)[self._kept])

    def measured(self, record: RunRecord, measures: Sequence[str]) -> RunRecord:
        """Return the record with these measures too."""
        if not (measures and record.score):
            return record
        if self._narrowed:
            return replace(record, score=analyze(self._run(record), measures).score)
        return self.snapshot.record(self._stored[record.model], measures)

    def _run(self, record: RunRecord) -> Run:
        return on_rows(self.snapshot.run(self._stored[record.model]), self._kept.tolist())

    def _narrowed_score(self, record: RunRecord) -> Score | None:
        """Return the score on the kept rows. Stored measures are of all rows, so they go."""
        if record.score is None:
            return None
        if record.score.rate == "der":
            return analyze(self._run(record)).score
        if self._loaded_score is None or record.score.missing:
            self._loaded_score = self._run(record).score()
            return self._loaded_score
        # All runs share the signature and the number of utterances.
        kept = _by_row(self.snapshot.counts(self._stored[record.model]))[self._kept]
        counts = Counts(*kept.sum(axis=0).tolist())
        return replace(self._loaded_score, **vars(counts), missing=0, extra=record.score.extra)


def each_series(snapshot: Snapshot, testsets: Sequence[str], where: Where) -> list[Series]:
    """Return the named test sets, or else all, without those in which `where` finds nothing."""
    store = snapshot.store
    versions = map(store.testset, testsets or store.testsets)
    tables = {each.name: (store.fields(each), each.utterances) for each in versions}
    return [Series(snapshot, n, tables[n][0], kept) for n, kept in where.rows(tables).items()]


def stored_rows(snapshot: Snapshot, stored: StoredRun) -> Ints:
    """Return the errors and N of each utterance, for the rate that the run is judged by."""
    if signature_parts(snapshot.score(stored).signature).get("rate") == "der":
        return main_rows(snapshot.run(stored))
    return error_rows(_by_row(snapshot.counts(stored)))


def _by_row(counts: Sequence[int]) -> Ints:
    return np.array(counts, np.int64).reshape(4, -1).T
