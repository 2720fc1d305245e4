"""No output shows a password, a key or a token."""

from pathlib import Path

import pytest

from harness.transcripts.wording import masked
from tests.examples import texts

SECRETS = [
    "postgresql://me:hunter2@db/asr",
    "postgresql:/me:hunter2@db",
    "postgresql//me:hunter2@db",
    "postgresql:me:hunter2@db",
    "postgres://me:x@hunter2@db",
    "postgresql://me:x hunter2@db",
    "postgresql://me:12/hunter2@db",
    "postgresql://me@corp:hunter2@db",
    "postgresql://me:hunter2",
    "redis://:hunter2@db",
    "me:hunter2@db/asr",
    "https://ghp_hunter2hunter2xx@github.com/a",
    "host=db password=hunter2 user=me",
    "password='x hunter2'",
    "https://host/a.wav?token=hunter2&b=1",
    "https://host/a.wav?sv=1&sig=hunter2",
    "curl -H 'Authorization: Bearer hunter2'",
    "transcribe --api-key hunter2 a.wav",
    "HF_TOKEN=hunter2",
    '{"password": "x hunter2"}',
]


@pytest.mark.parametrize("text", SECRETS)
def test_a_secret_is_masked_once_and_for_all(text):
    assert "hunter2" not in masked(text)
    assert masked(masked(text)) == masked(text)


@pytest.mark.parametrize(
    "text",
    [
        r"sqlite:///C:\runs\a.db",
        "postgresql://me@db:5432/asr",
        "postgresql://one:5432,two:5433/asr",
        "see http://localhost:8080/x or write to bob@example.com",
        "whisper:large@v3 image:tag@sha256:12ab",
        "max_tokens=4 tokenizer=bpe",
        "the secret: we meet at 12:30",
    ],
)
def test_other_text_is_left_alone(text):
    assert masked(text) == text


@pytest.mark.parametrize(
    "line",
    [
        *("history", "history --csv", "history --json", "history --leaderboard --json"),
        *("run show v3", "run show v3 --json", "run list --json", "baseline show"),
        *("report --out out.html", "report v3 --out out.html", "report v2 --out out.html"),
    ],
)
def test_no_command_shows_one(project, cli, line):
    meta = {"db": SECRETS[0], "api_key": "hunter2"}
    project.runs.add("v3", texts([1] * 12), "calls", notes=" and ".join(SECRETS), meta=meta)
    project.baselines.set("v3", reason=SECRETS[0])
    Path("out.html").touch()
    assert "hunter2" not in cli(line).output + Path("out.html").read_text("utf-8")


@pytest.mark.parametrize("address", SECRETS[:3])
def test_no_error_shows_one(project, cli, address):
    for line in ("history --db", "score", "run show", "gate"):
        assert "hunter2" not in cli(line, address, code=2).output
