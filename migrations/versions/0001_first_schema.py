"""Test sets with their versions, runs with their scores, and baselines."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _table("testsets", ["id"], unique=["name"], id=sa.Integer, name=sa.Text)
    _table(
        "versions",
        ["id"],
        owners={"testset_id": "testsets"},
        unique=["testset_id", "number"],
        id=sa.Integer,
        testset_id=sa.Integer,
        number=sa.Integer,
        created=sa.DateTime,
        utterances=sa.Integer,
        reference_words=sa.BigInteger,
        unit=sa.Text,
        field_names=sa.JSON,
        settings=sa.JSON,
        header=sa.JSON,
    )
    _table(
        "runs",
        ["id"],
        owners={"testset_id": "testsets"},
        unique=["testset_id", "model"],
        optional="processing_time",
        id=sa.Integer,
        testset_id=sa.Integer,
        model=sa.Text,
        created=sa.DateTime,
        utterances=sa.Integer,
        source=sa.JSON,
        notes=sa.JSON,
        meta=sa.JSON,
        trained_on=sa.Boolean,
        extra=sa.Integer,
        processing_time=sa.Double,
    )
    for table, owner in (("reference_chunks", "versions"), ("output_chunks", "runs")):
        _table(
            table,
            ["owner_id", "position"],
            owners={"owner_id": owner},
            owner_id=sa.Integer,
            position=sa.Integer,
            fields=sa.Text,
            ids=sa.Text,
            texts=sa.Text,
        )
    _table(
        "scores",
        ["run_id"],
        owners={"run_id": "runs", "version_id": "versions"},
        run_id=sa.Integer,
        version_id=sa.Integer,
        signature=sa.Text,
        unit=sa.Text,
        lacking=sa.Integer,
        missing=sa.Integer,
        reference_words=sa.BigInteger,
        substitutions=sa.BigInteger,
        deletions=sa.BigInteger,
        insertions=sa.BigInteger,
        measures_revision=sa.Integer,
        measures=sa.JSON,
        tally=sa.LargeBinary,
    )
    _table(
        "baselines",
        ["id"],
        owners={"testset_id": "testsets"},
        optional="model",
        id=sa.Integer,
        testset_id=sa.Integer,
        model=sa.Text,
        created=sa.DateTime,
        username=sa.JSON,
        reason=sa.JSON,
    )


def _table(
    table: str,
    key: list[str],
    owners: dict[str, str] | None = None,
    unique: list[str] | None = None,
    optional: str = "",
    **columns: Any,
) -> None:
    op.create_table(
        table,
        *(sa.Column(name, kind, nullable=name == optional) for name, kind in columns.items()),
        sa.PrimaryKeyConstraint(*key, name=f"pk_{table}"),
        *(
            sa.ForeignKeyConstraint([name], [f"{to}.id"], f"fk_{table}_{name}", ondelete="CASCADE")
            for name, to in (owners or {}).items()
        ),
        *([sa.UniqueConstraint(*unique, name=f"uq_{table}_{unique[0]}")] if unique else []),
        sqlite_autoincrement=key == ["id"],
    )
