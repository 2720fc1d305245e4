from pathlib import Path

import pytest

import harness
from harness import HarnessError
from harness.comparison import Where
from tests.examples import add_set, texts, write_jsonl

INFORM = {"role": "inform"}
FIELDS = {
    "accent": ["a", "b", "c", None],
    "rate": [8000.0, 8000.0, 16000.0, 8000.0],
    "noisy": [True, False] * 2,
}


@pytest.mark.parametrize(
    ("conditions", "rows"),
    [
        ("accent=a", [0]),
        (["accent=a", "Accent=a"], [0]),
        (["accent=a", "accent=c"], [0, 2]),
        (["accent=a", "accent=c", "rate=8000"], [0]),
        ("accent=", [3]),
        ("noisy=true", [0, 2]),
        ({"rate": 8000, "accent": ["b", "c"]}, [1]),
    ],
)
def test_conditions(conditions, rows):
    assert Where.parse(conditions).rows({"calls": (FIELDS, 4)}) == {"calls": rows}


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ("accent", "FIELD=VALUE"),
        ("acent=a", "Did you mean 'accent'"),
        ("accent=z", "no accent 'z'"),
        (["accent=c", "rate=8000"], "no utterance"),
    ],
)
def test_what_matches_nothing_is_refused(conditions, message):
    with pytest.raises(HarnessError, match=message):
        Where.parse(conditions).rows({"calls": (FIELDS, 4)})


def test_a_narrowed_gate_says_so_and_lists_what_it_leaves_out(here):
    project = add_set(harness.Project(), v1=2, v2=1)
    project.testsets.add("phone", texts([0] * 40), {"line": ["desk"] * 30 + ["mobile"] * 10})
    project.runs.add("v1", texts([3] * 40), "phone")
    project.runs.add("v2", texts([1] * 30 + [5] * 10), "phone")
    decision = project.gate("v2", "v1", where="line=mobile")
    assert project.gate("v2", "v1").verdict == "pass"
    assert (decision.verdict, decision.candidate.wer) == ("regressed", 0.5)
    assert "phone where line=mobile" in decision.headline
    assert decision.to_dict()["where"] == {"line": ["mobile"]}
    assert decision.left_out == ["calls is left out: no utterance has line=mobile."]


def test_a_test_set_with_only_one_of_the_values_still_gates(here):
    project = harness.Project()
    for name, lines, errors in ("both", ["desk", "mobile"], 1), ("one", ["desk"] * 2, 5):
        project.testsets.add(name, texts([0] * 40), {"line": lines * 20})
        project.runs.add("v1", texts([2] * 40), name)
        project.runs.add("v2", texts([errors] * 40), name)
    decision = project.gate("v2", "v1", where=["line=desk", "line=mobile"])
    assert (decision.verdict, decision.left_out) == ("regressed", [])
    with pytest.raises(HarnessError, match="no test set gates"):
        project.gate("v2", "v1", where="line=mobile", policy={"testsets": {"both": INFORM}})


def test_narrowing_equals_scoring_those_rows_alone(cli):
    errors, lines = [n % 7 for n in range(40)], ["desk", "mobile"] * 20
    write_jsonl("ref.jsonl", texts([0] * 40), line=lines)
    write_jsonl("out.jsonl", texts(errors))
    alone = harness.score(texts([0] * 20), texts(errors[1::2]), measures=["cer"]).to_dict()
    cli("testset add calls ref.jsonl")
    for model in "v1", "v2":
        cli(f"run add {model} out.jsonl --testset calls")
    narrow = "--where line=mobile --measure cer --json"
    for found in (
        cli(f"score ref.jsonl out.jsonl {narrow}").data,
        *cli(f"history {narrow}").data,
        cli(f"compare v2 --baseline v1 {narrow}").data["testsets"][0]["candidate"],
    ):
        assert {key: found[key] for key in alone} == alone
    plain = cli("history --where line=mobile --json").data[1]
    assert {key: plain[key] for key in alone} == alone | {"measures": {}}


def test_every_output_of_a_narrowed_gate_says_so(cli):
    write_jsonl("ref.jsonl", texts([0] * 40), line=["desk", "mobile"] * 20)
    write_jsonl("old.jsonl", texts([2] * 40))
    write_jsonl("new.jsonl", texts([1, 9] * 20))
    files = "--junit out.xml --markdown out.md --report out.html"
    line = f"gate new.jsonl --baseline old.jsonl --reference ref.jsonl --where line=desk {files}"
    outputs = [cli(line).stdout, *(path.read_text("utf-8") for path in Path().glob("out.*"))]
    assert ["line=desk" in text for text in outputs] == [True] * 4


def test_rows_of_one_language_are_named_by_their_own_token(cli):
    said = {"u0": "good morning", "u1": "今天天气很好"}
    write_jsonl("ref.jsonl", said, language=["en", "zh"])
    write_jsonl("out.jsonl", said)
    for language, unit in ("en", "word"), ("zh", "character"):
        found = cli(f"score ref.jsonl out.jsonl --where language={language} --json").data
        assert found["unit"] == unit


def test_a_field_with_many_values_shows_its_worst_ten(here):
    sides = texts([0] * 240), texts([2] * 240), texts([6] * 4 + [1] * 236)
    decision = harness.compare(*sides, speakers=[f"s{n // 4}" for n in range(240)])
    compared = decision.testsets[0].comparison
    assert (compared.cut_fields, len(compared.slices)) == ({"speaker": 60}, 10)
    assert compared.worst_slices()[0].name == "speaker s0"
