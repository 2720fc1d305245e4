"""A gate's files are never stale, and never take the place of the user's."""

from pathlib import Path

import pytest

from tests.examples import texts, write_jsonl

GATE = "gate new.jsonl --baseline old.jsonl --reference ref.jsonl"
RESULTS = "--junit gate.xml --markdown=gate.md --report gate.html"


@pytest.fixture(autouse=True)
def files(here, monkeypatch):
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    for name, errors in {"ref": 0, "old": 2, "new": 1}.items():
        write_jsonl(f"{name}.jsonl", texts([errors] * 12))


@pytest.mark.parametrize(
    "line",
    [
        GATE.replace("new", "absent"),
        f"{GATE} --policy absent.toml",
        f"{GATE} --no-such-option",
        f"{GATE} --reference ref.jsonl",
        f"--no-such-option {GATE}",
        "gate v2 --db absent.db",
        "gate",
    ],
)
def test_a_gate_that_fails_to_run_leaves_no_earlier_pass(cli, here, line):
    cli(f"{GATE} {RESULTS}")
    assert len(list(here.glob("gate.*"))) == 3
    cli(f"{line} {RESULTS}", code=2)
    assert not list(here.glob("gate.*"))


def test_a_failure_while_writing_takes_back_the_files_before_it(cli, here):
    cli(f"{GATE} --junit gate.xml --report /dev/full", code=2)
    assert not list(here.glob("gate.*"))


@pytest.mark.parametrize(
    ("flag", "name", "content"),
    [
        ("--markdown", "README.md", "# Ours\n"),
        ("--markdown", "README.md", "<h1>How we use asr-harness</h1>\n"),
        ("--junit", "pom.xml", '<?xml version="1.0"?>\n<project>asr-harness</project>\n'),
        ("--junit", "tests.xml", '<?xml version="1.0"?>\n<testsuites name="pytest"/>\n'),
        ("--report", "index.html", "<!DOCTYPE html>\n<title>asr-harness results</title>\n"),
    ],
)
def test_only_an_empty_file_or_one_of_ours_is_replaced(cli, flag, name, content):
    Path(name).write_text(content)
    assert "would overwrite" in cli(GATE, flag, name, code=2).stderr
    assert Path(name).read_text() == content
    Path(name).write_text("")
    for _ in range(2):
        cli(GATE, flag, name)
        assert "pass" in Path(name).read_text("utf-8")


def test_a_job_summary_is_added_to(cli, here, monkeypatch):
    summary = here / "step_summary_4f2a"
    summary.write_text("# Nightly\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    for _ in range(2):
        cli(GATE, "--markdown", summary)
    assert summary.read_text("utf-8").startswith("# Nightly\n")
    assert summary.read_text("utf-8").count("<!-- asr-harness -->") == 2
