"""A row for each utterance in place of JSON chunks, strings in text columns, and decisions.

Scores, signatures and each version's changes are left empty. They are derived from the raw text
once the schema is up to date.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from harness.formats.names import canonical_field
from harness.normalizers import likely_language
from harness.store.text import escape

revision = "0002"
down_revision = "0001"

_HEADER = {
    "origin": "",
    "alternatives": False,
    "caseless_ids": False,
    "ignored": [],
    "audio_root": "",
    "has_ids": True,
    "has_segments": False,
    "has_audio": False,
}


def upgrade() -> None:
    versions, runs, scores, baselines = map(_rows, ("versions", "runs", "scores", "baselines"))
    references = _texts_table("reference_texts", "version_id", "versions")
    outputs = _texts_table("output_texts", "run_id", "runs")
    counts = "output_position", "reference_words", "substitutions", "deletions", "insertions"
    _by_utterance("counts", "run_id", "runs", *_required(**dict.fromkeys(counts, sa.Integer)))
    op.create_table(
        "reference_forms",
        *_required(version_id=sa.Integer, forms=sa.LargeBinary),
        sa.PrimaryKeyConstraint("version_id", name="pk_reference_forms"),
        sa.ForeignKeyConstraint(
            ["version_id"], ["versions.id"], "fk_reference_forms_version_id", ondelete="CASCADE"
        ),
    )

    new_versions = {}
    for row in versions:
        texts, _ = _move("reference_chunks", references, row.id)
        header = _HEADER | row.header | {"fields": _renamed(row.field_names)}
        # "en" was stored whether it was stated or not, and other languages were then detected.
        language = row.settings["language"]
        language = likely_language(texts) if language == "en" else language
        new_versions[row.id] = {
            "source": escape(header.pop("source")),
            "header": header,
            "settings": row.settings | {"language": language},
            **dict.fromkeys(("signature", "username", "changes"), ""),
            "changed_rows": 0,
        }
    added = dict.fromkeys(("source", "signature", "username", "changes"), sa.Text)
    _alter("versions", new_versions, {**added, "changed_rows": sa.Integer}, ["field_names", "unit"])

    measures = {row.run_id: list(row.measures) for row in scores}
    ignored = {row.testset_id: row.header["ignored"] for row in sorted(versions)}
    new_runs = {
        row.id: {
            "source": escape(row.source),
            "notes": escape(row.notes),
            "header": _HEADER
            | {"fields": _move("output_chunks", outputs, row.id)[1]}
            | {"ignored": ignored[row.testset_id]},
            "extra_ids": [],
            "measures": measures.get(row.id, []),
        }
        for row in runs
    }
    added_to_runs: dict[str, Any] = {"source": sa.Text, "notes": sa.Text}
    added_to_runs |= dict.fromkeys(("header", "measures", "extra_ids"), sa.JSON)
    _alter("runs", new_runs, added_to_runs, dropped=["source", "notes"])

    said = {r.id: {"username": escape(r.username), "reason": escape(r.reason)} for r in baselines}
    _alter("baselines", said, {"username": sa.Text, "reason": sa.Text}, ["username", "reason"])

    op.execute("DELETE FROM scores")
    with op.batch_alter_table("scores") as batch:
        batch.add_column(sa.Column("measure_signatures", sa.JSON, nullable=False))
    op.drop_table("reference_chunks")
    op.drop_table("output_chunks")

    _log_table(
        "replacements",
        *_required(testset_id=sa.Integer, old_source=sa.Text, source=sa.Text),
        sa.ForeignKeyConstraint(
            ["testset_id"], ["testsets.id"], "fk_replacements_testset_id", ondelete="CASCADE"
        ),
    )
    _log_table(
        "decisions",
        *_required(verdict=sa.Text, original_verdict=sa.Text, summary=sa.Text),
        *_required(testsets=sa.JSON, notes=sa.JSON, fingerprint=sa.Text),
        sa.Column("policy", sa.Text),
        sa.Column("reason", sa.Text),
    )


def _log_table(name: str, *columns: Any) -> None:
    """Create a table of what someone did about a model, and when."""
    common = _required(id=sa.Integer, model=sa.Text, created=sa.DateTime, username=sa.Text)
    key = sa.PrimaryKeyConstraint("id", name=f"pk_{name}")
    op.create_table(name, *common, *columns, key, sqlite_autoincrement=True)


def _table(name: str) -> sa.Table:
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind())


def _rows(name: str) -> list[Any]:
    return list(op.get_bind().execute(sa.select(_table(name))))


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _by_utterance(name: str, owner: str, to: str, *columns: Any) -> sa.Table:
    return op.create_table(
        name,
        *_required(**{owner: sa.Integer}, position=sa.Integer),
        *columns,
        sa.PrimaryKeyConstraint(owner, "position", name=f"pk_{name}"),
        sa.ForeignKeyConstraint([owner], [f"{to}.id"], f"fk_{name}_{owner}", ondelete="CASCADE"),
        sqlite_with_rowid=False,
    )


def _texts_table(name: str, owner: str, to: str) -> sa.Table:
    optional = [sa.Column(each, sa.Text) for each in ("text", "fields", "segments", "audio_path")]
    return _by_utterance(name, owner, to, *_required(id=sa.Text), *optional)


def _move(chunks: str, table: sa.Table, owner: int) -> tuple[list[str], list[str]]:
    """Turn the chunks of one version or run into rows. Return its texts and its fields' names."""
    connection, owner_column = op.get_bind(), table.c[0].name
    query = f"SELECT ids, texts, fields FROM {chunks} WHERE owner_id = {owner:d} ORDER BY position"
    all_texts: list[str] = []
    fields = {}
    for chunk in connection.exec_driver_sql(query).all():
        ids, texts, fields = map(json.loads, chunk)
        fields = dict(zip(_renamed(list(fields)), fields.values(), strict=True))
        rows = [
            {
                owner_column: owner,
                "position": position,
                "id": escape(key),
                "text": text and escape(text),
                "fields": _json(dict(zip(fields, values, strict=True))) if fields else None,
            }
            for position, (key, text, *values) in enumerate(
                zip(ids, texts, *fields.values(), strict=True), len(all_texts)
            )
        ]
        connection.execute(sa.insert(table), rows)
        all_texts += texts
    return all_texts, list(fields)


def _renamed(fields: list[str]) -> list[str]:
    """Give `lang` or `locale` the name under which a row's language now shapes its score."""
    first = next((name for name in fields if canonical_field(name) == "language"), None)
    return ["language" if name == first and "language" not in fields else name for name in fields]


def _json(value: object) -> str:
    return escape(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def _alter(name: str, values: dict[int, Any], added: dict[str, Any], dropped: list[str]) -> None:
    """Drop columns and add required ones, which `values` fills for each row's id."""
    for column in dropped:
        op.drop_column(name, column)
    for column, kind in added.items():
        op.add_column(name, sa.Column(column, kind))
    table = _table(name)
    for key, row in values.items():
        op.get_bind().execute(sa.update(table).where(table.c.id == key).values(row))
    with op.batch_alter_table(name, table_kwargs={"sqlite_autoincrement": True}) as batch:
        for column in added:
            batch.alter_column(column, nullable=False)
