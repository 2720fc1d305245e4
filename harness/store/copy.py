"""Copying a whole project from one database to another, of either kind."""

from sqlalchemy import Connection, Table, insert, select

from harness.store import schema
from harness.store.backends import Access, PostgreSQL
from harness.store.database import Database
from harness.store.utterances import BATCH, insert_columns
from harness.transcripts.errors import HarnessError


def copy_database(source: Database, target: Database) -> None:
    """Copy all or nothing, and only into a database that holds no project."""
    if source.backend.path and source.backend.path == target.backend.path:
        raise HarnessError(f"database {target.name} cannot be copied onto itself. Name another.")
    with (
        source.transaction(Access.READ) as old,
        target.transaction(Access.WRITE, create=True) as new,
    ):
        if any(new.scalar(select(each.c.id)) for each in (schema.testsets, schema.decisions)):
            raise HarnessError(f"database {target.name} already holds a project. Use a new one.")
        for table in schema.metadata.sorted_tables:
            _copy_rows(table, old, new)
            if table.autoincrement_column is not None and isinstance(target.backend, PostgreSQL):
                target.backend.continue_ids(new, table.name)


def _copy_rows(table: Table, old: Connection, new: Connection) -> None:
    for rows in old.execute(select(table).execution_options(yield_per=BATCH)).partitions():
        if "position" in table.c:  # These tables are large, and hold only numbers and text.
            columns = zip(table.c.keys(), zip(*rows, strict=True), strict=True)
            insert_columns(new, table, {name: x for name, x in columns if x.count(None) < len(x)})
        else:
            new.execute(insert(table), [row._asdict() for row in rows])
