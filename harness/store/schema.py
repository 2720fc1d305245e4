"""The tables, as the latest migration leaves them.

Free text lies in JSON, which escapes what PostgreSQL would refuse (NUL). Versions and runs never
change once written, and their ids are never reused, so an id stands for its content.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

REVISION = "0001"
"""The latest migration. Naming it here spares each command the import of Alembic."""
VERSION_TABLE = "asr_harness_version"

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)


def _owner(name: str, table: str, primary_key: bool = False) -> Column[int]:
    key = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Integer, key, nullable=False, primary_key=primary_key)


def _chunks(name: str, owner: str) -> Table:
    """Transcripts, some thousands to a row, as JSON arrays of equal length."""
    return Table(
        name,
        metadata,
        _owner("owner_id", owner, primary_key=True),
        Column("position", Integer, primary_key=True),
        Column("fields", Text, nullable=False),
        Column("ids", Text, nullable=False),
        Column("texts", Text, nullable=False),
    )


testsets = Table(
    "testsets",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    sqlite_autoincrement=True,
)

versions = Table(
    "versions",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner("testset_id", "testsets"),
    Column("number", Integer, nullable=False),
    Column("created", DateTime, nullable=False),
    Column("utterances", Integer, nullable=False),
    Column("reference_words", BigInteger, nullable=False),
    Column("unit", Text, nullable=False),
    Column("field_names", JSON, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("header", JSON, nullable=False),
    UniqueConstraint("testset_id", "number"),
    sqlite_autoincrement=True,
)

runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner("testset_id", "testsets"),
    Column("model", Text, nullable=False),
    Column("created", DateTime, nullable=False),
    Column("utterances", Integer, nullable=False),
    Column("source", JSON, nullable=False),
    Column("notes", JSON, nullable=False),
    Column("meta", JSON, nullable=False),
    Column("trained_on", Boolean, nullable=False),
    Column("extra", Integer, nullable=False),
    Column("processing_time", Double),
    UniqueConstraint("testset_id", "model"),
    sqlite_autoincrement=True,
)

reference_chunks = _chunks("reference_chunks", "versions")
output_chunks = _chunks("output_chunks", "runs")

scores = Table(
    "scores",
    metadata,
    _owner("run_id", "runs", primary_key=True),
    _owner("version_id", "versions"),
    Column("signature", Text, nullable=False),
    Column("unit", Text, nullable=False),
    Column("lacking", Integer, nullable=False),
    Column("missing", Integer, nullable=False),
    Column("reference_words", BigInteger, nullable=False),
    Column("substitutions", BigInteger, nullable=False),
    Column("deletions", BigInteger, nullable=False),
    Column("insertions", BigInteger, nullable=False),
    Column("measures_revision", Integer, nullable=False),
    Column("measures", JSON, nullable=False),
    # Last, so that SQLite reads the totals without it.
    Column("tally", LargeBinary, nullable=False),
)

baselines = Table(
    "baselines",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner("testset_id", "testsets"),
    Column("model", Text),
    Column("created", DateTime, nullable=False),
    Column("username", JSON, nullable=False),
    Column("reason", JSON, nullable=False),
    sqlite_autoincrement=True,
)
