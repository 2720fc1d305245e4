import json
import shlex
from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from harness.cli import app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real data beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real data in ../shared/data is absent")
    return folder


@pytest.fixture
def here(tmp_path, monkeypatch):
    """Work in an empty folder, away from the developer's own database."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ASR_HARNESS_DB", raising=False)
    return tmp_path


@pytest.fixture
def cli(here):
    """Run a command line and check its exit code. With --json, `.data` is its result."""

    def run(line, *more, code=0, input=None):
        words = [*shlex.split(line), *map(str, more)]
        result = CliRunner().invoke(app, words, input=input, catch_exceptions=False)
        assert result.exit_code == code, result.output
        assert "error: unexpected" not in result.stderr
        if "--json" in words and result.stdout:
            result.data = json.loads(result.stdout)
        return result

    return run
