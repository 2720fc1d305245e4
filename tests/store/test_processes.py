"""Real processes that run at once, get killed and run out of disk."""

import itertools
import os
import shlex
import signal
import sys
import tempfile
from pathlib import Path

import pytest
from sqlalchemy import Engine, event

import harness
from harness.cli import app
from tests.examples import add_set, texts, write_jsonl
from tests.store.inspection import contents, unpack_released

resource = pytest.importorskip("resource", reason="these tests fork and send POSIX signals")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def start(line, db, prepare=lambda: None):
    """Run a command in a process of its own. Forking spares each one the imports."""
    if pid := os.fork():
        return pid
    code = 99
    try:
        with Path(os.devnull).open("w") as sys.stdout:
            prepare()
            app([*shlex.split(line), "--db", db])
    except SystemExit as exit:
        code = exit.code or 0
    finally:
        os._exit(code)


def finish(pid):
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def run(line, db, prepare=lambda: None):
    return finish(start(line, db, prepare))


def signal_at(step, number):
    """Send the process a signal just before its nth statement or commit."""
    steps = itertools.count(1)

    def maybe(*_):
        if next(steps) == step:
            os.kill(os.getpid(), number)

    def prepare():
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for name in ("before_cursor_execute", "commit"):
            event.listen(Engine, name, maybe)

    return prepare


def limit_files(size, fatal):
    """Writing past `size` fails as on a full disk or, if `fatal`, kills in mid-write."""

    def prepare():
        sys.stderr = sys.stdout
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fatal else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return prepare


def state(db):
    project = harness.Project(db)
    assert project.db.check().problems == []
    return [(run.model, run.testset_version, run.wer) for run in project.runs.list()]


@pytest.fixture(autouse=True)
def files(here):
    for name, errors in (("ref", 0), ("one", 1), ("two", 2)):
        write_jsonl(f"{name}.jsonl", texts([errors] * 20))


def test_16_first_commands_all_land(db):
    started = [start(f"testset add set{n} ref.jsonl", db) for n in range(16)]
    assert list(map(finish, started)) == [0] * 16
    assert len(harness.Project(db).testsets.list()) == 16


def test_16_writers_all_land_and_readers_see_whole_runs(db):
    project = add_set(harness.Project(db), old=1, bad=3)
    lines = [f"run add v{n} two.jsonl --testset calls" for n in range(16)]
    lines += [f"run add old {name}.jsonl --testset calls --replace" for name in ("two", "one") * 2]
    started = [start(line, db) for line in lines]
    for _ in range(8):
        assert {wer for _, _, wer in state(db)} <= {0.1, 0.2, 0.3}
        assert project.gate("old", "bad").verdict == "pass"
    assert list(map(finish, started)) == [0] * len(lines)
    assert len(state(db)) == 18


def test_of_rival_runs_under_one_name_exactly_one_content_lands(db):
    add_set(harness.Project(db))
    started = [start(f"run add v1 {name}.jsonl --testset calls", db) for name in ("one", "two") * 4]
    codes = list(map(finish, started))
    assert (codes, state(db)) in [([0, 2] * 4, [("v1", 1, 0.1)]), ([2, 0] * 4, [("v1", 1, 0.2)])]


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.parametrize(
    ("line", "new"),
    [
        ("run add v1 two.jsonl --testset calls --replace", [("v1", 1, 0.2)]),
        ("testset update calls one.jsonl", [("v1", 2, 0)]),
    ],
)
def test_a_signal_part_way_leaves_the_old_state_or_the_new(db, line, new, number):
    add_set(harness.Project(db), v1=1)
    before = contents(db)
    for step in itertools.count(1, 5):
        assert run(line, db, signal_at(step, number)) in (0, -signal.SIGKILL, 130)
        if contents(db) != before:
            break
    assert step > 10
    assert state(db) == new


def test_a_killed_first_command_does_not_block_the_next(db):
    for step in itertools.count(1, 3):
        if run("testset add calls ref.jsonl", db, signal_at(step, signal.SIGKILL)) == 0:
            break
    assert step > 10
    assert [each.utterances for each in harness.Project(db).testsets.list()] == [20]


def test_a_killed_migration_leaves_the_old_schema(db, next_release):
    add_set(harness.Project(db), v1=1)
    before = contents(db)
    next_release()
    for step in itertools.count(1, 4):
        run("run list", db, signal_at(step, signal.SIGKILL))
        if contents(db) != before:
            break
    assert step > 10
    assert state(db) == [("v1", 1, 0.1)]


@pytest.mark.parametrize("fatal", [False, True])
def test_a_write_that_stops_half_way_through_the_file(here, fatal):
    db = str(here / "project.db")
    add_set(harness.Project(db), count=3000, v1=1)
    write_jsonl("large.jsonl", texts([2] * 3000))
    for size in range(0, 2**21, 2**17):
        code = run("run add v2 large.jsonl --testset calls", db, limit_files(size, fatal))
        if code == 0:
            break
        assert code == (-signal.SIGXFSZ if fatal else 2)
        assert state(db) == [("v1", 1, 0.1)]
    assert size > 2**18
    assert state(db) == [("v1", 1, 0.1), ("v2", 1, 0.2)]


def test_after_a_full_disk_the_file_alone_is_whole(here):
    """The run outgrows SQLite's cache, so pages reach the file before the commit."""
    db = str(here / "project.db")
    harness.Project(db).testsets.add("calls", texts([0] * 1000))
    write_jsonl("large.jsonl", texts([0] * 1000), padding=["x" * 4000] * 1000)
    before = Path(db).read_bytes()
    assert run("run add v1 large.jsonl --testset calls", db, limit_files(2**20, False)) == 2
    assert (Path(db).read_bytes(), Path(f"{db}-journal").exists()) == (before, False)


def test_a_full_disk_keeps_the_earlier_report(here):
    db = str(here / "project.db")
    add_set(harness.Project(db), v1=1)
    assert run("report --out report.html", db) == 0
    before = {path: path.read_bytes() for path in here.iterdir()}
    assert run("report v1 --out report.html", db, limit_files(1000, False)) == 2
    assert {path: path.read_bytes() for path in here.iterdir()} == before


@pytest.mark.parametrize("released", [False, True])
def test_a_copy_of_the_file_works_in_a_read_only_folder(here, cli, released):
    if released:
        unpack_released("asr-harness.db")
    else:
        add_set(harness.Project(), v1=2, v2=1).baselines.set("v1")
    content = Path("asr-harness.db").read_bytes()
    reading = ["history", "run show v2", "testset list", "baseline show", "db check"]
    reading += [] if released else ["gate v2"]
    for line in reading:  # Another user may not be able to read the modules, so load them now.
        cli(line)

    def without_privileges():
        if os.geteuid() == 0:
            os.setuid(65534)

    with tempfile.TemporaryDirectory() as folder:
        db = f"{folder}/asr-harness.db"
        Path(db).write_bytes(content)
        Path(db).chmod(0o444)
        Path(folder).chmod(0o555)
        os.chdir(folder)
        assert [run(line, db, without_privileges) for line in reading] == [0] * len(reading)
        assert run("baseline set v1 --testset calls --reason back", db, without_privileges) == 2
        assert [path.name for path in Path(folder).iterdir()] == ["asr-harness.db"]
        assert Path(db).read_bytes() == content
