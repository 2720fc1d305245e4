"""Database URLs, read as SQLAlchemy reads them."""

import re
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from harness.store.connection import WAIT_SECONDS
from harness.store.postgresql import PostgreSQL
from harness.store.sqlite import SQLite
from harness.transcripts.errors import HarnessError

_HOST = r"[\w.-]+(?::\d+)?"
_SEVERAL_HOSTS = re.compile(rf"(.*?//(?:[^/]*@)?)({_HOST}(?:,{_HOST})+)(/[^?@]*)?(?:\?(.*))?")


def from_url(address: str) -> SQLite | PostgreSQL:
    """Return the database at a URL, without opening it. A refusal never repeats the URL."""
    # libpq lists several hosts where SQLAlchemy expects one. It takes them in the query.
    if address.startswith("postgres") and (found := _SEVERAL_HOSTS.fullmatch(address)):
        hosts = urlencode([("host", host) for host in found[2].split(",")])
        address = f"{found[1]}{found[3] or '/'}?{hosts}&{found[4] or ''}"
    try:
        url = make_url(address)
        if url.drivername in ("sqlite", "sqlite+pysqlite"):
            return _file(url)
        # Any other @ belongs to the password, whose rest would be shown as the host.
        allowed = 1 + f"{url.username}{url.query}".count("@")
        if url.drivername.startswith("postgres") and address.count("@") <= allowed:
            return _server(url)
    except HarnessError:
        raise
    except (ArgumentError, ValueError):
        pass
    raise HarnessError(
        "the database's address is not understood. Give a file's path, sqlite:///PATH or "
        "postgresql://user:***@host:port/name, writing an @ in the password as %40."
    )


def _file(url: URL) -> SQLite:
    [name], options = url.get_dialect()().create_connect_args(url)
    uri = urlsplit(name if options.get("uri") else "")
    path = unquote(uri.path) if uri.scheme == "file" else url.database or ""
    read_only = dict(parse_qsl(uri.query)).get("mode") == "ro"
    return SQLite(path, options.get("timeout", WAIT_SECONDS), read_only)


def _server(url: URL) -> PostgreSQL:
    url = url.set(drivername="postgresql+psycopg")
    _, parameters = url.get_dialect()().create_connect_args(url)
    host = f"{url.host or ''}{f':{url.port}' if url.port else ''}"
    hosts = ",".join(url.normalized_query.get("host", [host]))
    return PostgreSQL(f"postgresql://{hosts}/{url.database or ''}", dict(parameters))
