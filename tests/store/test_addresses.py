"""Database addresses. All but the test server's are only parsed, never connected to."""

import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest
from sqlalchemy import make_url

import harness
from harness import HarnessError
from harness.store.backends import file_uri
from tests.examples import add_set


@pytest.mark.parametrize(
    ("address", "file"),
    [
        ("sqlite:///x.db", "x.db"),
        ("sqlite+pysqlite:///x.db", "x.db"),
        ("sqlite:///x.db?timeout=5&check_same_thread=false", "x.db"),
        ("sqlite:///file:a%20b.db?uri=true&mode=rwc", "a b.db"),
        ("sqlite:///{here}/me@work,home.db", "me@work,home.db"),
        ("what? #100%.db", "what? #100%.db"),
    ],
)
def test_a_sqlite_address_opens_the_file_that_sqlalchemy_would(here, address, file):
    add_set(harness.Project(address.format(here=here)))
    assert [path.name for path in here.iterdir()] == [file]


def test_the_options_of_a_sqlite_address_apply(here):
    add_set(harness.Project("x.db"))
    with pytest.raises(HarnessError, match="readonly"):
        add_set(harness.Project("sqlite:///file:x.db?uri=true&mode=ro"), "more")
    with closing(sqlite3.connect("x.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(HarnessError, match="Another command is holding it"):
            harness.Project("sqlite:///x.db?timeout=0.01").testsets.list()


@pytest.mark.parametrize("path", [r"\\server\share\x.db", r"C:\my data\x.db"])
def test_a_windows_path_reaches_sqlite_unchanged_and_without_a_host(path):
    uri = urlsplit(file_uri(PureWindowsPath(path)))
    assert (uri.netloc, unquote(uri.path)) == ("", path)


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("postgresql://me:hunter2@a.test:1,b.test:2/asr", "a.test:1,b.test:2/asr"),
        ("postgresql://a.test,b.test/asr?password=hunter2", "a.test,b.test/asr"),
        ("postgresql+psycopg2://me:hunter2@/asr?host=a.test:1&host=b.test", "a.test:1,b.test/asr"),
        ("postgres://me@corp:hunter2@a.test/asr?application_name=me@ci", "a.test/asr"),
    ],
)
def test_a_server_is_named_without_its_password(address, name):
    assert harness.Project(address).name == f"postgresql://{name}"


@pytest.mark.parametrize(
    "form", ["{user}@{host},{host}/{db}", "{user}@/{db}?host={host}&host={host}"]
)
def test_several_hosts_connect(new_postgresql, form):
    url = make_url(new_postgresql())
    user, host = f"{url.username}:{url.password or ''}", f"{url.host}:{url.port or 5432}"
    address = "postgresql://" + form.format(user=user, host=host, db=url.database)
    assert len(add_set(harness.Project(address)).testsets.list()) == 1


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://me:a@hunter2@a.test:1/asr",
        "postgresql://me:a@hunter2/b@a.test/asr",
        "postgresql://me:hunter2/asr",
        "postgresql://me:hunter2,a.test/asr",
        "postgresql:/me:hunter2@a.test/asr",
        "mysql://me:hunter2@a.test/asr",
        "sqlite://me:hunter2@a.test/x.db",
        "sqlite:///x.db?timeout=hunter2",
        "host=a.test password=hunter2",
    ],
)
def test_a_bad_address_is_refused_without_being_repeated(address):
    with pytest.raises(HarnessError, match="address") as refusal:
        harness.Project(address)
    assert "hunter2" not in str(refusal.value)


def test_a_password_never_reaches_a_result_or_an_error(cli, new_postgresql):
    server = new_postgresql()
    password = make_url(server).password
    if not password:
        pytest.skip("the server's URL has no password")
    add_set(harness.Project(), v1=1, v2=2)
    printed = cli("db copy", server).output + repr(harness.Project(server))
    printed += cli("report v2 --baseline v1 --out report.html --db", server).output
    printed += cli("gate v9 --db", server, code=2).output
    with pytest.raises(HarnessError) as refusal:
        harness.Project(server.replace(password, password + "x")).history()
    assert password not in printed + Path("report.html").read_text("utf-8") + str(refusal.value)
