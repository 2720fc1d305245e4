"""Looking into a database without the product."""

import gzip
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import MetaData, NullPool, create_engine, select

RELEASED = Path(__file__).parent / "released"


def unpack_released(path):
    """Put there the database that release 0.1.0 wrote with `released/write-0001.sh`."""
    Path(path).write_bytes(gzip.decompress((RELEASED / "0001.db.gz").read_bytes()))


@contextmanager
def connected(db):
    url = db.replace("postgresql:", "postgresql+psycopg:") if "://" in db else f"sqlite:///{db}"
    with create_engine(url, poolclass=NullPool).begin() as connection:
        yield connection


def execute(db, statement):
    with connected(db) as connection:
        connection.exec_driver_sql(statement)


def query(db, statement):
    with connected(db) as connection:
        return [tuple(row) for row in connection.exec_driver_sql(statement)]


def contents(db):
    """Every row of every table."""
    with connected(db) as connection:
        (tables := MetaData()).reflect(connection)
        return {
            name: [row._asdict() for row in connection.execute(select(t).order_by(*t.primary_key))]
            for name, t in tables.tables.items()
        }
