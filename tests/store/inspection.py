"""Looking into a database without the product."""

from contextlib import contextmanager

from sqlalchemy import MetaData, NullPool, create_engine, select


@contextmanager
def connected(db):
    url = db.replace("postgresql:", "postgresql+psycopg:") if "://" in db else f"sqlite:///{db}"
    with create_engine(url, poolclass=NullPool).begin() as connection:
        yield connection


def execute(db, statement):
    with connected(db) as connection:
        connection.exec_driver_sql(statement)


def contents(db):
    """Every row of every table."""
    with connected(db) as connection:
        (tables := MetaData()).reflect(connection)
        return {
            name: [row._asdict() for row in connection.execute(select(t).order_by(*t.primary_key))]
            for name, t in tables.tables.items()
        }
