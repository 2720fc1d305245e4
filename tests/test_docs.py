"""The manual's commands and code work, and nothing is missing from it."""

import re
import shutil
from dataclasses import fields
from importlib.resources import files
from pathlib import Path

import pytest
from typer.main import get_command

from harness.cli import app
from harness.gate.parse import parse_policy
from harness.gate.policy import Rules

ROOT = Path(__file__).parents[1]
PAGES = {str(p.relative_to(ROOT)): p.read_text("utf-8") for p in ROOT.glob("docs/*.md")}
PAGES["README.md"] = (ROOT / "README.md").read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def commands(group=None, prefix=()):
    for name, command in (group or get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*prefix, name))
        else:
            yield " ".join((*prefix, name))


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md", "docs/ci.md", "docs/python.md"])
def test_commands_and_code_run(cli, here, page):
    shutil.copytree(files("harness.demo") / "data", here, dirs_exist_ok=True)
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    ours = [line.removeprefix("asr-harness ") for line in lines if line.startswith("asr-harness ")]
    for line in ours:
        command, _, comment = line.partition("#")
        cli(command, code=int(comment[-1]) if "exits" in comment else 0)
    exec(code := "".join(blocks(page, "python")), {})
    assert ours or "assert" in code


@pytest.mark.parametrize("command", list(commands()))
def test_every_command_is_documented_with_an_example(cli, command):
    assert f"`{command}" in PAGES["docs/commands.md"]
    assert f"asr-harness {command}" in cli(f"{command} --help").stdout.partition("Example:")[2]


def test_every_option_that_the_manual_names_exists(cli):
    known = "".join(cli(f"{command} --help").stdout for command in ["", *commands()])
    pages = [text for name, text in PAGES.items() if "performance" not in name]
    assert [each for each in re.findall(r"`(--[a-z-]+)", "".join(pages)) if each not in known] == []


def test_the_policy_is_documented_and_its_examples_work(cli):
    assert all(f"| `{field.name}` |" in PAGES["docs/ci.md"] for field in fields(Rules))
    assert parse_policy(*blocks("docs/ci.md", "toml"), "policy.toml").default.slices
    cli("demo")
    line = "gate whisper-tiny --db asr-harness-demo/demo.db --policy"
    assert "under the floor" in cli(line, ROOT / "examples" / "policy.toml", code=1).stdout


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / path
        assert target.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()
