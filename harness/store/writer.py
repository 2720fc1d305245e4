"""Writing in one transaction, which has the database to itself."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Table, delete, insert

from harness.pairing.outputs import Paired
from harness.scoring.settings import Settings
from harness.store import schema
from harness.store.backends import Access
from harness.store.chunks import write_chunks
from harness.store.database import Database
from harness.store.reader import Reader
from harness.store.rows import RunInfo, StoredRun, StoredScore, Version
from harness.transcripts.model import Transcripts


class Writer(Reader):
    """What it has read once stays as it was then, whatever it writes afterwards."""

    def add_version(
        self, name: str, references: Transcripts, settings: Settings, words: int, token: str
    ) -> int:
        latest = self.testsets.get(name)
        version = self._insert(
            schema.versions,
            testset_id=latest.testset_id if latest else self._insert(schema.testsets, name=name),
            number=latest.number + 1 if latest else 1,
            created=_utc(datetime.now(UTC)),
            utterances=len(references),
            reference_words=words,
            unit=token,
            field_names=list(references.fields),
            settings=asdict(settings),
            header={
                "source": references.source,
                "origin": references.origin,
                "alternatives": references.alternatives,
                "caseless_ids": references.caseless_ids,
                "ignored": references.ignored,
                "has_ids": references.ids is not None,
            },
        )
        write_chunks(self.connection, schema.reference_chunks, version, references)
        return version

    def add_run(self, version: Version, info: RunInfo, paired: Paired) -> int:
        run = self._insert(
            schema.runs,
            **{**asdict(info), "created": _utc(info.created)},
            testset_id=version.testset_id,
            utterances=len(paired.outputs),
            source=paired.outputs.source,
            extra=paired.extra,
            processing_time=paired.processing_time,
        )
        write_chunks(self.connection, schema.output_chunks, run, paired.outputs, paired.absent)
        return run

    def set_score(self, run: int, score: StoredScore, tally: bytes) -> None:
        self.connection.execute(delete(schema.scores).where(schema.scores.c.run_id == run))
        values = asdict(score)
        values["unit"] = values.pop("token")
        self._insert(schema.scores, **values.pop("counts"), **values, run_id=run, tally=tally)

    def set_baseline(self, version: Version, model: str | None, reason: str) -> None:
        self._insert(
            schema.baselines,
            testset_id=version.testset_id,
            model=model,
            created=_utc(datetime.now(UTC)),
            username=_user(),
            reason=reason,
        )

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


def _utc(time: datetime) -> datetime:
    return time.astimezone(UTC).replace(tzinfo=None)


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "unknown"
