"""Copying a whole project from one database to another, of either kind."""

from sqlalchemy import insert, select

from harness.store import schema
from harness.store.backends import Access, PostgreSQL
from harness.store.database import Database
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
            for rows in old.execute(select(table).execution_options(yield_per=1000)).partitions():
                new.execute(insert(table), [row._asdict() for row in rows])
            if table.autoincrement_column is not None and isinstance(target.backend, PostgreSQL):
                target.backend.continue_ids(new, table.name)
