"""Reading from one transaction, which sees one state of the database."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import cached_property
from typing import Any

import msgspec
from sqlalchemy import Connection, Select, Table, bindparam, select

from harness import measures
from harness.pairing.outputs import Paired
from harness.scoring.settings import Settings
from harness.scoring.signatures import renewed
from harness.store import schema
from harness.store.backends import Access
from harness.store.database import Database
from harness.store.rows import Derived, RunInfo, StoredRun, StoredScore, Version
from harness.store.scores import cheap, derive
from harness.store.utterances import StoredUtterances
from harness.transcripts.counts import Counts
from harness.transcripts.errors import HarnessError, unknown
from harness.transcripts.model import Transcripts, Value
from harness.transcripts.records import BaselineRecord, DecisionRecord, Event

_TALLY = select(schema.scores.c.tally).where(schema.scores.c.run_id == bindparam("run"))
"""Built once, since a history reads hundreds."""


class Reader:
    def __init__(self, connection: Connection, name: str) -> None:
        self.connection = connection
        self.name = name
        self._references: dict[int, Transcripts] = {}

    def _rows(self, query: Select[Any]) -> list[dict[str, Any]]:
        result = self.connection.execute(query)
        names = list(map(str, result.keys()))
        return [dict(zip(names, row, strict=True)) for row in result]

    def _named(self, table: Table, *order: str) -> list[dict[str, Any]]:
        """Return a table's rows, with the name of their test set in place of its id."""
        columns = [column for column in table.c if column.name not in ("testset_id", "extra_ids")]
        query = select(*columns, schema.testsets.c.name.label("testset")).join(schema.testsets)
        return self._rows(query.order_by(*table.c[order]))

    @cached_property
    def versions(self) -> list[Version]:
        """The versions of all test sets, oldest first."""
        query = select(schema.versions, schema.testsets.c.name).join(schema.testsets)
        rows = self._rows(query.order_by(schema.versions.c.id))
        for row in rows:
            row["settings"] = msgspec.convert(row["settings"], Settings)
            row["changes"] = list(filter(None, row["changes"].split("\n")))
        return [Version(**row) for row in rows]

    @cached_property
    def testsets(self) -> dict[str, Version]:
        """The latest version of each, by name."""
        return dict(sorted({version.name: version for version in self.versions}.items()))

    @cached_property
    def runs(self) -> list[StoredRun]:
        """All runs, oldest first."""
        scores = {}
        for row in self._rows(select(*(c for c in schema.scores.c if c.name != "tally"))):
            run, counts = row.pop("run_id"), Counts(*map(row.pop, schema.COUNTS))
            scores[run] = StoredScore(token=row.pop("unit"), counts=counts, **row)
        runs = []
        for row in self._named(schema.runs, "created", "id"):
            info = RunInfo(*(row.pop(each.name) for each in fields(RunInfo)))
            runs.append(StoredRun(info=info, score=scores.get(row["id"]), **row))
        return runs

    @cached_property
    def trail(self) -> list[BaselineRecord]:
        """Every change of a baseline, oldest first."""
        rows = self._named(schema.baselines, "id")
        latest = {row["testset"]: row["id"] for row in rows}
        for row in rows:
            row["current"] = row.pop("id") == latest[row["testset"]] and row["model"] is not None
        return [BaselineRecord(user=row.pop("username"), **row) for row in rows]

    @cached_property
    def baselines(self) -> dict[str, str]:
        """The model in production for each test set that has one."""
        return {each.testset: each.model for each in self.trail if each.current and each.model}

    @cached_property
    def decisions(self) -> list[DecisionRecord]:
        """Every recorded decision and waiver, oldest first."""
        rows = self._rows(select(schema.decisions).order_by(schema.decisions.c.id))
        return [msgspec.convert(row | {"user": row["username"]}, DecisionRecord) for row in rows]

    def events(self, testset: str) -> list[Event]:
        """Return a test set's later versions, baselines and replaced runs, oldest first."""
        found = [
            (v.created, "version", f"version {v.number}: {'; '.join(v.changes)}", v.username)
            for v in self.versions
            if v.name == testset and v.number > 1
        ]
        for each in (each for each in self.trail if each.testset == testset):
            text = f"baseline {each.model}" if each.model else "no baseline"
            text += f" ({each.reason})" if each.reason else ""
            found.append((each.created, "baseline", text, each.user))
        for row in self._named(schema.replacements, "id"):
            if row["testset"] == testset:
                text = f"run of {row['model']} replaced ({row['old_source']} by {row['source']})"
                found.append((row["created"], "replaced", text, row["username"]))
        return [
            Event(testset, created, kind, f"{text}, by {user}" if user else text, user)
            for created, kind, text, user in sorted(found)
        ]

    def past_baselines(self, testset: str) -> list[str]:
        return [each.model for each in self.trail if each.testset == testset and each.model]

    def testset(self, name: str) -> Version:
        if name not in self.testsets:
            raise unknown("test set", name, self.testsets, self.name)
        return self.testsets[name]

    def runs_of(self, model: str) -> dict[str, StoredRun]:
        """Return the model's runs by test set, and refuse a model that has none."""
        if found := {run.testset: run for run in self.runs if run.info.model == model}:
            return dict(sorted(found.items()))
        raise unknown("model", model, {run.info.model for run in self.runs}, self.name)

    def runs_on(self, testset: str) -> dict[str, StoredRun]:
        """Return the test set's runs by model, oldest first."""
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
        return self._utterances(schema.reference_texts, version).fields(version.header["fields"])

    def references(self, version: Version) -> Transcripts:
        """Return a version's raw text. The last one read is kept for the next call."""
        if version.id not in self._references:
            stored = self._utterances(schema.reference_texts, version)
            self._references = {version.id: stored.transcripts(version.source, version.header)}
        return self._references[version.id]

    def outputs(self, run: StoredRun) -> Paired:
        """Return the outputs as they were stored, under the ids that the test set had then."""
        outputs = self._utterances(schema.output_texts, run).transcripts(run.source, run.header)
        absent: frozenset[str] = frozenset()
        if None in outputs.texts:
            texts = zip(outputs.labels, outputs.texts, strict=True)
            absent = frozenset(name for name, text in texts if text is None)
            outputs = replace(outputs, texts=[text or "" for text in outputs.texts])
        return Paired(outputs, absent, run.extra, run.processing_time)

    def extra_ids(self, run: StoredRun) -> list[str]:
        """Return the ids of the outputs that were ignored for lack of a reference."""
        query = select(schema.runs.c.extra_ids).where(schema.runs.c.id == run.id)
        return list(self.connection.execute(query).scalar_one())

    def _utterances(self, table: Table, owner: Version | StoredRun) -> StoredUtterances:
        return StoredUtterances(self.connection, table, owner.id, owner.utterances)

    def current_score(self, run: StoredRun) -> StoredScore | None:
        """Return the stored score, unless the test set, its normalizer or a measure has changed."""
        version, score = self.testsets[run.testset], run.score
        if score and (score.version_id, score.measures_revision) == (version.id, measures.REVISION):
            return score if score.signature == renewed(score.signature, version.settings) else None
        return None

    def derive(self, run: StoredRun, asked: Sequence[str] = ()) -> Derived:
        """Score a run from its raw text.

        A costly measure keeps its current value. Without one, it is computed only if `asked` for.
        """
        version, stored = self.testsets[run.testset], self.current_score(run)
        kept = stored.measures.keys() - cheap(stored.measures) if stored else set()
        names = [*asked, *cheap([*version.settings.measures, *run.measures])]
        names = [name for name in names if name not in kept]
        found = derive(run.info.model, self.outputs(run), version, self.references(version), names)
        return replace(found, score=found.score.with_measures(stored, kept)) if stored else found

    def counts(self, run: StoredRun) -> list[tuple[int, ...]]:
        """Return each utterance's output row, N, S, D and I, as SQL users see them."""
        query = select(*schema.counts.c[2:]).where(schema.counts.c.run_id == run.id)
        return list(map(tuple, self.connection.execute(query.order_by(schema.counts.c.position))))

    def tally(self, run: StoredRun) -> bytes:
        return bytes(self.connection.execute(_TALLY, {"run": run.id}).scalar_one())


@contextmanager
def reading(database: Database) -> Iterator[Reader]:
    with database.transaction(Access.READ) as connection:
        yield Reader(connection, database.name)
