"""Gating who said what: by recording, with words and with turns alone."""

import json
from pathlib import Path

import pytest

from tests.examples import WORDS

CALLS = 8


def write_turns(name, wrong=0):
    """Ten turns of two speakers in each call. The first `wrong` go to a third."""
    lines = [
        f"SPEAKER c{call} 1 {5 * n} 5 <NA> <NA> {'x' if n < wrong else 'ab'[n % 2]} <NA> <NA>\n"
        for call in range(CALLS)
        for n in range(10)
    ]
    Path(f"{name}.rttm").write_text("".join(lines))


def write_words(name, speakers, wrong="oops"):
    rows = [
        {"id": f"c{call}-{n}", "recording": f"c{call}", "text": f"{word} {wrong}"}
        | ({"speaker": speakers[n % len(speakers)]} if speakers else {})
        for call in range(CALLS)
        for n, word in enumerate(WORDS)
    ]
    Path(f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))


@pytest.fixture
def line(here):
    write_words("ref", "ab", wrong="yes")
    write_words("old", "xy")
    write_words("new", "xxy")
    Path("policy.toml").write_text("measures.cpwer = true")
    return "gate new.jsonl --baseline old.jsonl --reference ref.jsonl --json"


def test_scrambled_speakers_are_named_and_fail_where_gated(cli, line):
    [shown] = cli(line).data["testsets"]
    assert shown["delta"] == 0 and any("attribution got worse" in note for note in shown["notes"])
    [gated] = cli(f"{line} --policy policy.toml --unit utterance", code=1).data["testsets"]
    assert "cpwer rose" in gated["reasons"][0]["text"]
    assert f"over {CALLS} recordings" in gated["reasons"][0]["text"]


def test_a_candidate_without_speakers_does_not_pass_a_gate_on_them(cli, line):
    write_words("new", "")
    assert "names no speakers" in " ".join(cli(line).data["testsets"][0]["notes"])
    assert "new.jsonl" in cli(f"{line} --policy policy.toml", code=2).stderr


def test_der_takes_the_place_of_wer(cli):
    write_turns("ref")
    cli("testset add calls ref.rttm")
    for model, wrong in ("v1", 1), ("v2", 2), ("v3", 3):
        write_turns(model, wrong)
        cli(f"run add {model} {model}.rttm --testset calls")
    cli("baseline set v1")
    cli("baseline set v2")
    [outcome] = cli("gate v3 --json", code=1).data["testsets"]
    assert outcome["candidate"]["wer"] is None and outcome["delta"] == pytest.approx(0.1)
    assert (outcome["drift"]["model"], outcome["drift"]["delta"]) == ("v1", pytest.approx(0.2))
    board = cli("history --leaderboard --json").data
    assert (board["winner"], board["average_of"]) == ("v1", "DER")
    narrowed = cli("history --where recording=c0 --json").data
    assert [each["measures"]["der"] for each in narrowed] == pytest.approx([0.1, 0.2, 0.3])
