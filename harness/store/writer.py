"""Writing in one transaction, which has the database to itself."""

import getpass
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from itertools import count, repeat
from typing import Any

from sqlalchemy import Table, delete, insert, update

from harness.pairing.outputs import Paired
from harness.scoring import progress
from harness.scoring.settings import Settings
from harness.store import schema
from harness.store.backends import Access
from harness.store.database import Database
from harness.store.differences import Differences, differences
from harness.store.reader import Reader
from harness.store.rows import (
    Derived,
    Normalized,
    RunInfo,
    StoredRun,
    StoredScore,
    Version,
    as_tally,
    unpack,
)
from harness.store.scores import normalize
from harness.store.utterances import header_of, insert_columns, write_utterances
from harness.transcripts.model import Transcripts
from harness.transcripts.records import DecisionRecord

_LARGEST_VALUE = 2**28
"""In bytes, well below what both databases hold."""


class Writer(Reader):
    """A reader that also writes. Its cached lists do not show its own writes."""

    def add_version(
        self,
        name: str,
        references: Transcripts,
        settings: Settings,
        normalized: Normalized,
        changed: Differences | None = None,
    ) -> int:
        latest = self.testsets.get(name)
        version = self._insert(
            schema.versions,
            testset_id=latest.testset_id if latest else self._insert(schema.testsets, name=name),
            number=latest.number + 1 if latest else 1,
            source=references.source,
            utterances=len(references),
            settings=asdict(settings),
            header=header_of(references),
            **_description(normalized, changed),
            **_when_and_who(),
        )
        write_utterances(self.connection, schema.reference_texts, version, references)
        self._set_forms(version, normalized.forms, latest.id if latest else version)
        return version

    def add_run(
        self,
        version: Version,
        info: RunInfo,
        paired: Paired,
        measures: Sequence[str],
        extra_ids: list[str],
    ) -> int:
        run = self._insert(
            schema.runs,
            **asdict(info),
            testset_id=version.testset_id,
            utterances=len(paired.outputs),
            source=paired.outputs.source,
            header=header_of(paired.outputs),
            extra=paired.extra,
            extra_ids=extra_ids,
            processing_time=paired.processing_time,
            measures=list(measures),
        )
        write_utterances(self.connection, schema.output_texts, run, paired.outputs, paired.absent)
        return run

    def set_score(self, run: int, version: int, derived: Derived) -> None:
        for table in (schema.scores, schema.counts):
            self.connection.execute(delete(table).where(table.c.run_id == run))
        values: dict[str, Any] = asdict(derived.score)
        values |= {"version_id": version, "tally": derived.tally}
        values["unit"] = values.pop("token")
        self._insert(schema.scores, **values.pop("counts"), **values, run_id=run)
        keys = {"run_id": repeat(run), "position": count(), "output_position": derived.output_rows}
        counts = dict(zip(schema.COUNTS, as_tally(unpack(derived.tally)).columns, strict=True))
        insert_columns(self.connection, schema.counts, {**keys, **counts})

    def add_measures(self, run: StoredRun, names: Sequence[str], measured: StoredScore) -> None:
        """Keep more measures of a stored run, with the values that `measured` has."""
        derived = self.derive(run)
        score = derived.score.with_measures(measured, measured.measures)
        self.set_score(run.id, score.version_id, replace(derived, score=score))
        table, names = schema.runs, list(dict.fromkeys([*run.measures, *names]))
        self.connection.execute(update(table).where(table.c.id == run.id).values(measures=names))

    def describe(self, version: Version, previous: Version | None) -> None:
        """Work out a version's N and signature, and what it changed, from the raw text."""
        old = previous and (self.references(previous), previous.settings)
        new = self.references(version), version.settings
        changed = differences(*old, *new) if old else None
        self._update(version, **_description(normalize(*new), changed))
        self._set_forms(version.id, None, version.id)

    def move_audio(self, version: Version, root: str) -> None:
        self._update(version, header=version.header | {"audio_root": root})

    def _update(self, version: Version, **values: Any) -> None:
        table = schema.versions
        self.connection.execute(update(table).where(table.c.id == version.id).values(values))

    def rescore(
        self, version: Version, runs: Sequence[StoredRun], asked: Sequence[str] = ()
    ) -> None:
        """Store the present N and signature of the latest version, and each run's score."""
        fresh = normalize(self.references(version), version.settings)
        self._update(version, reference_words=fresh.reference_words, signature=fresh.signature)
        self._set_forms(version.id, fresh.forms, version.id)
        for run in progress.track(runs, "rescoring"):
            self.set_score(run.id, version.id, self.derive(run, asked))

    def _set_forms(self, version: int, forms: list[str] | None, replaced: int) -> None:
        table, self._forms = schema.reference_forms, {version: forms}
        self.connection.execute(delete(table).where(table.c.version_id == replaced))
        if forms and len(lines := "\n".join(forms).encode()) <= _LARGEST_VALUE:
            self._insert(table, version_id=version, forms=lines)

    def set_baseline(self, version: Version, model: str | None, reason: str) -> None:
        values = {"testset_id": version.testset_id, "model": model, "reason": reason}
        self._insert(schema.baselines, **values, **_when_and_who())

    def note_replacement(self, version: Version, old: StoredRun, source: str) -> None:
        values = {"model": old.info.model, "old_source": old.source, "source": source}
        self._insert(
            schema.replacements, testset_id=version.testset_id, **values, **_when_and_who()
        )
        if self.baselines.get(version.name) == old.info.model:
            self.set_baseline(version, old.info.model, f"output replaced by {source}")

    def add_decision(self, record: DecisionRecord) -> DecisionRecord:
        """Store the record under the present user and time, and return it with those."""
        values = asdict(record) | _when_and_who()
        del values["user"]
        self._insert(schema.decisions, **values)
        return replace(record, user=values["username"], created=values["created"])

    def remove_run(self, run: StoredRun) -> None:
        self.connection.execute(delete(schema.runs).where(schema.runs.c.id == run.id))

    def remove_testset(self, version: Version) -> None:
        table = schema.testsets
        self.connection.execute(delete(table).where(table.c.id == version.testset_id))

    def _insert(self, table: Table, **values: Any) -> int:
        key = self.connection.execute(insert(table), values).inserted_primary_key
        assert key is not None
        return int(key[0])


@contextmanager
def writing(database: Database, create: bool = False) -> Iterator[Writer]:
    with database.transaction(Access.WRITE, create) as connection:
        yield Writer(connection, database.name)


def _description(normalized: Normalized, changed: Differences | None) -> dict[str, Any]:
    return {
        "reference_words": normalized.reference_words,
        "signature": normalized.signature,
        "changes": "\n".join(changed.changes) if changed else "",
        "changed_rows": changed.rows if changed else 0,
    }


def _when_and_who() -> dict[str, Any]:
    try:
        user = getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        user = "unknown"
    return {"created": datetime.now(UTC), "username": user}
