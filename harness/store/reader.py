"""Reading from one transaction, which sees one state of the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC
from functools import cached_property

import msgspec
from sqlalchemy import Connection, select

from harness.pairing.outputs import Paired
from harness.scoring.settings import Settings
from harness.store import schema
from harness.store.backends import Access
from harness.store.chunks import read_column, read_fields
from harness.store.database import Database
from harness.store.rows import RunInfo, StoredRun, StoredScore, Version
from harness.transcripts.counts import Counts
from harness.transcripts.errors import HarnessError, unknown
from harness.transcripts.model import Region, Transcripts, Value
from harness.transcripts.records import BaselineRecord


class Reader:
    def __init__(self, connection: Connection, name: str) -> None:
        self.connection = connection
        self.name = name

    @cached_property
    def versions(self) -> list[Version]:
        """Of all test sets, oldest first."""
        query = select(schema.versions, schema.testsets.c.name).join(schema.testsets)
        return [
            Version(
                **{
                    **{("token" if k == "unit" else k): v for k, v in row._asdict().items()},
                    "created": row.created.replace(tzinfo=UTC),
                    "settings": msgspec.convert(row.settings, Settings),
                }
            )
            for row in self.connection.execute(query.order_by(schema.versions.c.id))
        ]

    @cached_property
    def testsets(self) -> dict[str, Version]:
        """The latest version of each, by name."""
        return dict(sorted({version.name: version for version in self.versions}.items()))

    @cached_property
    def runs(self) -> list[StoredRun]:
        """Oldest first."""
        totals = [column for column in schema.scores.c if column.name != "tally"]
        scores = {
            row.run_id: StoredScore(
                row.version_id,
                row.signature,
                row.unit,
                row.lacking,
                row.missing,
                Counts(row.reference_words, row.substitutions, row.deletions, row.insertions),
                row.measures_revision,
                row.measures,
            )
            for row in self.connection.execute(select(*totals))
        }
        query = select(schema.runs, schema.testsets.c.name).join(schema.testsets)
        query = query.order_by(schema.runs.c.created, schema.runs.c.id)
        return [
            StoredRun(
                row.id,
                row.name,
                RunInfo(
                    row.model, row.created.replace(tzinfo=UTC), row.notes, row.meta, row.trained_on
                ),
                row.utterances,
                row.source,
                row.extra,
                row.processing_time,
                scores.get(row.id),
            )
            for row in self.connection.execute(query)
        ]

    @cached_property
    def trail(self) -> list[BaselineRecord]:
        """Every change of a baseline, oldest first."""
        query = select(schema.baselines, schema.testsets.c.name).join(schema.testsets)
        rows = self.connection.execute(query.order_by(schema.baselines.c.id)).all()
        latest = {row.name: row.id for row in rows}
        return [
            BaselineRecord(
                row.name,
                row.model,
                row.created.replace(tzinfo=UTC),
                row.username,
                row.reason,
                current=row.id == latest[row.name] and row.model is not None,
            )
            for row in rows
        ]

    @cached_property
    def baselines(self) -> dict[str, str]:
        """The model in production for each test set that has one."""
        return {each.testset: each.model for each in self.trail if each.current and each.model}

    def past_baselines(self, testset: str) -> list[str]:
        return [each.model for each in self.trail if each.testset == testset and each.model]

    def testset(self, name: str) -> Version:
        if name not in self.testsets:
            raise unknown("test set", name, self.testsets, self.name)
        return self.testsets[name]

    def runs_of(self, model: str) -> dict[str, StoredRun]:
        """By test set. The model must have some."""
        if found := {run.testset: run for run in self.runs if run.info.model == model}:
            return dict(sorted(found.items()))
        raise unknown("model", model, {run.info.model for run in self.runs}, self.name)

    def runs_on(self, testset: str) -> dict[str, StoredRun]:
        """By model, oldest first."""
        return {run.info.model: run for run in self.runs if run.testset == testset}

    def run(self, model: str, testset: str) -> StoredRun:
        self.testset(testset)
        if testset not in (runs := self.runs_of(model)):
            raise HarnessError(
                f"model {model!r} has no run on test set {testset!r} in {self.name}. "
                "Add it with `asr-harness run add`."
            )
        return runs[testset]

    def fields(self, version: Version) -> dict[str, list[Value]]:
        return read_fields(self.connection, schema.reference_chunks, version.id, version.utterances)

    def references(self, version: Version) -> Transcripts:
        table, header = schema.reference_chunks, dict(version.header)
        texts, ids = (
            read_column(self.connection, table, name, version.id, version.utterances)
            for name in ("texts", "ids")
        )
        has_ids, ignored = header.pop("has_ids"), header.pop("ignored")
        references = Transcripts(texts=texts, fields=self.fields(version), **header)
        regions = [Region(*region) for region in ignored]
        return replace(references, ids=ids if has_ids else None, ignored=regions)

    def outputs(self, run: StoredRun) -> Paired:
        """As they were stored: under the ids that the test set had then."""
        table = schema.output_chunks
        texts, ids = (
            read_column(self.connection, table, name, run.id, run.utterances)
            for name in ("texts", "ids")
        )
        absent = frozenset(name for name, text in zip(ids, texts, strict=True) if text is None)
        fields = read_fields(self.connection, table, run.id, run.utterances)
        outputs = Transcripts(run.source, [text or "" for text in texts], ids, fields)
        return Paired(outputs, absent, run.extra, run.processing_time)

    def tally(self, run: StoredRun) -> bytes:
        query = select(schema.scores.c.tally).where(schema.scores.c.run_id == run.id)
        return bytes(self.connection.execute(query).scalar_one())


@contextmanager
def reading(database: Database) -> Iterator[Reader]:
    with database.transaction(Access.READ) as connection:
        yield Reader(connection, database.name)
