"""What the command line refuses before any work is done."""

import shutil
from pathlib import Path

import pytest
from typer.main import get_command

from harness.cli import app
from tests.examples import texts, write_jsonl


def single_valued(group, prefix=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from single_valued(command, (*prefix, name))
        for each in command.params:
            if each.opts[0].startswith("--") and not (each.multiple or each.is_flag):
                yield " ".join((*prefix, name)), each.opts


def test_every_option_that_takes_one_value_refuses_a_second(cli):
    options = list(single_valued(get_command(app)))
    assert ("gate", ["--reference"]) in options
    for command, flags in options:
        result = cli(f"{command} {flags[0]}=1 {flags[-1]} 2", code=2)
        assert f"{flags[0]} takes one value" in result.stderr


@pytest.mark.parametrize("line", ["--db a --db b history", "--db a history --db b"])
def test_a_second_database_is_refused_on_either_side_of_the_command(cli, line):
    assert "--db takes one value" in cli(line, code=2).stderr


@pytest.mark.parametrize(
    "line", ["{}", "history {}", "testset {}", "gate {}", "score {} {}", "score a --top {}"]
)
def test_an_address_in_the_wrong_place_keeps_its_password(cli, line):
    address = "postgresql://asr:hunter2@localhost/asr"
    assert "hunter2" not in cli(line.format(address, address), code=2).output


@pytest.mark.parametrize("baseline", ["out.jsonl", "./out.jsonl", "link.jsonl"])
def test_one_file_is_not_both_candidate_and_baseline(cli, baseline):
    write_jsonl("ref.jsonl", texts([0] * 12))
    shutil.copy(write_jsonl("out.jsonl", texts([1] * 12)), "copy.jsonl")
    Path("link.jsonl").symlink_to("out.jsonl")
    line = "gate out.jsonl --reference ref.jsonl --baseline"
    assert "both the candidate and the baseline" in cli(line, baseline, code=2).stderr
    cli(line, "copy.jsonl")


def test_a_group_alone_shows_its_help(cli):
    assert "\nCommands:\n" in cli("run", code=2).output
