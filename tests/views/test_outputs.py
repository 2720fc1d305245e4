"""What every output of a decision says alike."""

from html import unescape
from pathlib import Path

import pytest

from tests.examples import texts


def everywhere(cli, line, code):
    shown = cli(f"{line} --junit a.xml --markdown a.md --report a.html", code=code).stdout
    files = (unescape(Path(name).read_text("utf-8")) for name in ("a.xml", "a.md", "a.html"))
    return [shown, *(text.replace("\\", "") for text in files)]


@pytest.fixture
def unsure(project):
    project.runs.add("v3", texts([3, 0, 2, 0, 1, 1, 1, 1, 1, 1, 0, 0]), "calls")


def test_the_policy_and_what_it_let_through_are_named(unsure, cli):
    Path("rules.toml").write_text('inconclusive = "pass"')
    outputs = everywhere(cli, "gate v3 --policy rules.toml", 0)
    for output in outputs:
        assert "Policy: rules.toml" in output
        assert "pass (inconclusive, let through by the policy)" in output.lower()
    assert "✅" not in outputs[2] and '<header class="inconclusive"' in outputs[3]


def test_the_reason_and_the_rates_are_the_same(unsure, project, cli):
    outcome = project.gate("v3").testsets[0]
    for output in everywhere(cli, "gate v3", 3):
        assert outcome.findings[0].text in output
        assert f"{outcome.candidate.wer:.2%}" in output
