"""Copying a whole project from one database to another, of either kind."""

from harness.store import schema
from harness.store.connection import Access, as_stored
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
        if new.column("SELECT id FROM testsets UNION ALL SELECT id FROM decisions"):
            raise HarnessError(f"database {target.name} already holds a project. Use a new one.")
        for table in schema.TABLES:
            columns = [each[0] for each in new.execute(f"SELECT * FROM {table}").description]
            rows = old.stream(f"SELECT {', '.join(columns)} FROM {table}")
            new.insert_many(table, columns, (tuple(map(as_stored, row)) for row in rows))
            if columns[0] == "id" and new.dialect != "sqlite":  # SQLite continues by itself.
                sequence = f"pg_get_serial_sequence('{table}', 'id')"
                new.execute(f"SELECT setval({sequence}, max(id)) FROM {table}")
