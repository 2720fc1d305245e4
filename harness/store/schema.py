"""The tables and views, as the latest migration leaves them. `docs/storage.md` describes them.

A run's text never changes once written, and ids are never reused, so an id stands for its content.
"""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy import JSON, BigInteger, Column, Integer, Table, Text

from harness.store.text import FreeText

REVISION = "0002"
"""The latest migration. Naming it here spares each command the import of Alembic."""

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)


class Time(sa.TypeDecorator[datetime]):
    """A moment, stored in UTC."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _required(**types: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name, kind in types.items()]


def _owner(name: str, table: str, primary_key: bool = False) -> Column[int]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Integer, key, nullable=False, primary_key=primary_key)


def _numbered(name: str, *columns: Any) -> Table:
    """Return a table whose rows have an id."""
    key = Column("id", Integer, primary_key=True)
    return Table(name, metadata, key, *columns, sqlite_autoincrement=True)


def _by_utterance(name: str, owner: str, table: str, *columns: Any) -> Table:
    """Return a table with a row for each utterance of a version or a run."""
    key = _owner(owner, table, primary_key=True), Column("position", Integer, primary_key=True)
    return Table(name, metadata, *key, *columns, sqlite_with_rowid=False)


def _texts(name: str, owner: str, table: str) -> Table:
    optional = [Column(each, Text) for each in ("text", "fields", "segments", "audio_path")]
    return _by_utterance(name, owner, table, *_required(id=Text), *optional)


COUNTS = "reference_words", "substitutions", "deletions", "insertions"

revision = Table(
    "asr_harness_version", sa.MetaData(), Column("version_num", Text, primary_key=True)
)
testsets = _numbered("testsets", Column("name", Text, nullable=False, unique=True))
versions = _numbered(
    "versions",
    _owner("testset_id", "testsets"),
    *_required(number=Integer, created=Time, utterances=Integer, reference_words=BigInteger),
    *_required(signature=FreeText, settings=JSON, header=JSON, source=FreeText, username=FreeText),
    *_required(changes=FreeText, changed_rows=Integer),
    sa.UniqueConstraint("testset_id", "number"),
)
runs = _numbered(
    "runs",
    _owner("testset_id", "testsets"),
    *_required(model=Text, created=Time, utterances=Integer, source=FreeText, notes=FreeText),
    *_required(meta=JSON, trained_on=sa.Boolean, extra=Integer, header=JSON, measures=JSON),
    *_required(extra_ids=JSON),
    Column("processing_time", sa.Double),
    sa.UniqueConstraint("testset_id", "model"),
)
reference_texts = _texts("reference_texts", "version_id", "versions")
# The latest version's tokens under its signature, a line for each reference.
reference_forms = Table(
    "reference_forms",
    metadata,
    _owner("version_id", "versions", primary_key=True),
    *_required(forms=sa.LargeBinary),
)
output_texts = _texts("output_texts", "run_id", "runs")
scores = Table(
    "scores",
    metadata,
    _owner("run_id", "runs", primary_key=True),
    _owner("version_id", "versions"),
    *_required(signature=Text, unit=Text, lacking=Integer, missing=Integer),
    *_required(**dict.fromkeys(COUNTS, BigInteger), measures_revision=Integer, measures=JSON),
    *_required(measure_signatures=JSON),
    # The run's rows of `counts` in one value, since a history reads those of hundreds of runs.
    *_required(tally=sa.LargeBinary),
)
counts = _by_utterance(
    "counts",
    "run_id",
    "runs",
    *_required(output_position=Integer, **dict.fromkeys(COUNTS, Integer)),
)
baselines = _numbered(
    "baselines",
    _owner("testset_id", "testsets"),
    Column("model", Text),
    *_required(created=Time, username=FreeText, reason=FreeText),
)
replacements = _numbered(
    "replacements",
    _owner("testset_id", "testsets"),
    *_required(model=Text, created=Time, username=FreeText, old_source=FreeText, source=FreeText),
)
decisions = _numbered(
    "decisions",
    *_required(model=Text, created=Time, username=FreeText, verdict=Text, original_verdict=Text),
    *_required(summary=FreeText, testsets=JSON, notes=JSON, fingerprint=Text),
    Column("policy", FreeText),
    Column("reason", FreeText),
)

_CURRENT_SCORES = """
    FROM testsets t
    JOIN runs r ON r.testset_id = t.id
    JOIN scores s ON s.run_id = r.id AND s.lacking = 0
        AND s.version_id = (SELECT max(id) FROM versions WHERE testset_id = t.id)"""

VIEWS = {
    "run_results": f"""
    SELECT t.name AS testset, r.model, s.reference_words, s.substitutions, s.deletions,
        s.insertions, CAST(s.substitutions + s.deletions + s.insertions AS DOUBLE PRECISION)
            / nullif(s.reference_words, 0) AS wer,
        s.missing, s.unit, s.signature, v.number AS testset_version, r.created,
        CAST(s.measures AS TEXT) AS measures {_CURRENT_SCORES}
    JOIN versions v ON v.id = s.version_id""",
    "utterance_results": f"""
    SELECT t.name AS testset, r.model, a.id, a.text AS reference, coalesce(b.text, '') AS output,
        c.reference_words, c.substitutions, c.deletions, c.insertions, b.text IS NULL AS missing,
        a.fields {_CURRENT_SCORES}
    JOIN counts c ON c.run_id = r.id
    JOIN reference_texts a ON a.version_id = s.version_id AND a.position = c.position
    JOIN output_texts b ON b.run_id = r.id AND b.position = c.output_position""",
}
CREATE_VIEWS = [f"CREATE VIEW {name} AS {query}" for name, query in VIEWS.items()]
