"""Rankings and one model's page, through the command line and in Python."""

from pathlib import Path

import pytest

from harness import Project
from harness.workflow.files import rank
from tests.examples import add_set, texts, write_jsonl

KEYS = "rank", "interval", "tied_with_best"
FIELDS = {"speaker": [f"s{n % 10}" for n in range(200)], "accent": ["a", "b"] * 100}
ERRORS = {"best": [1, 3] * 100, "twin": [1, 3] * 100, "other": [4, 1] * 100, "bad": [6] * 200}


@pytest.fixture
def line(here):
    write_jsonl("ref.jsonl", texts([0] * 200), **FIELDS)
    names = [write_jsonl(f"{model}.jsonl", texts(each)) for model, each in ERRORS.items()]
    return " ".join(["score ref.jsonl", *names])


def test_files_a_database_and_python_rank_alike(cli, line):
    scored = cli(f"{line} --json").data
    assert [(each["rank"], each["tied_with_best"]) for each in scored] == [
        (1, True),
        (1, True),
        (3, True),
        (4, False),
    ]
    cli("testset add calls ref.jsonl")
    for model in ERRORS:
        cli(f"run add {model} {model}.jsonl --testset calls")
    stored = {each["model"]: each for each in cli("history --leaderboard --json").data["models"]}
    outputs = {model: texts(each) for model, each in ERRORS.items()}
    ranking = rank(texts([0] * 200), outputs, metadata=FIELDS)
    for model, each in zip(ERRORS, scored, strict=True):
        assert [each[key] for key in KEYS] == [stored[model][key] for key in KEYS]
        assert each["interval"] == list(ranking.place(model).interval)
    assert ranking.winner is None and "No single winner" in cli(line).stdout


@pytest.mark.parametrize(("field", "value"), [("accent", "b"), ("speaker", "s1")])
def test_each_row_of_a_table_is_the_ranking_of_those_utterances(cli, line, field, value):
    narrowed = cli(f"{line} --where {field}={value} --json").data
    assert [each["tied_with_best"] for each in narrowed] == [False, False, True, False]
    for whole, part in zip(cli(f"{line} --by {field} --json").data, narrowed, strict=True):
        [row] = [each for each in whole["by"][0]["rows"] if each["value"] == value]
        assert all(row[key] == part[key] for key in (*KEYS, "wer", "ranking_unit"))


def test_any_model_has_a_page_of_its_own(cli):
    add_set(Project(), v1=1, v2=2).baselines.set("v1")
    assert cli("report v2 --out a.html --json").data["verdict"] == "regressed"
    assert cli("report v2 --alone --out a.html --json").data["verdict"] is None
    assert "report v2 --alone" in Path("a.html").read_text("utf-8")
    assert "v1 is the baseline" in cli("report v1 --out a.html").stdout
    assert "has no baseline" not in Path("a.html").read_text("utf-8")
    for wrong in "--alone", "v2 --alone --baseline v1", "v2 --audio --no-text":
        cli(f"report {wrong} --out b.html", code=2)
