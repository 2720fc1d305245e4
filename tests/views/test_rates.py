"""Every output names the rate that it shows, and says when it was narrowed or waived."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

import harness
from tests.examples import texts, write_jsonl

CHINESE = "我们今天去北京看朋友"


def page_text(name="a.html"):
    html = re.sub(r"<(style|script).*?</\1>", "", Path(name).read_text("utf-8"), flags=re.DOTALL)
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def of_a_gate(cli, line, code):
    shown = cli(f"gate {line} --junit a.xml --markdown a.md --report a.html", code=code).stdout
    files = (unescape(Path(name).read_text("utf-8")) for name in ("a.xml", "a.md"))
    return [shown, *(text.replace("\\", "") for text in files), page_text()]


def of_a_project(cli, options=""):
    shown = [cli(f"{line} {options}").stdout for line in ("history", "history --leaderboard")]
    for subject in ("", "v2 --alone"):
        cli(f"report {subject} --out a.html {options}")
        shown.append(page_text())
    return shown


def test_a_rate_by_character_is_never_plain_wer(here, cli):
    project = harness.Project()
    project.testsets.add("zh", [CHINESE] * 12, {"room": ["a", "b"] * 6}, language="zh")
    for model, heard in (("v1", CHINESE[1:]), ("v2", CHINESE[4:])):
        project.runs.add(model, [heard] * 12, "zh")
    project.baselines.set("v1")
    outputs = *of_a_gate(cli, "v2", 1), *of_a_project(cli), cli("compare v2").stdout
    for output in (*outputs, cli("history --leaderboard --by room").stdout):
        assert "WER by character" in output
        assert not re.search("WER(?! by character)", output)


def test_test_sets_by_word_and_by_character_stand_apart(here, cli):
    project = harness.Project()
    project.testsets.add("zh", [CHINESE] * 12, language="zh")
    project.testsets.add("en", texts([0] * 12))
    for model in ("a", "b"):
        project.runs.add(model, [CHINESE[1:]] * 12, "zh")
        project.runs.add(model, texts([2] * 12), "en")
    shown = " ".join(cli("history --leaderboard").stdout.split())
    assert "WER on each test set model en a 20.00%" in shown
    assert "WER by character on each test set model zh a 10.00%" in shown


def test_speaker_turns_are_told_in_seconds_and_not_in_words(here, cli):
    for name, change in (("ref", 50), ("old", 55), ("new", 80)):
        turns = (("A", 0, change), ("B", change, 100 - change))
        lines = (
            f"SPEAKER call{n} 1 {start} {length} <NA> <NA> {who} <NA> <NA>\n"
            for n in range(8)
            for who, start, length in turns
        )
        Path(f"{name}.rttm").write_text("".join(lines))
    line = "new.rttm --baseline old.rttm --reference ref.rttm"
    outputs = *of_a_gate(cli, line, 1), cli(f"compare {line}").stdout
    for output in (*outputs, cli("score ref.rttm new.rttm").stdout):
        assert "DER" in output and "30.00%" in output
        assert not re.search(r"WER|N=|undefined|Other measures", output)
    assert "recording call0 100 5.00% 30.00% +25" in page_text()


def test_worse_attribution_stands_beside_a_pass(here, cli):
    for name, second in (("ref", "B"), ("old", "B"), ("new", "A")):
        turns = [("A", "red green blue"), (second, "pink grey teal")] * 20
        rows = [
            {"session_id": f"m{n}", "speaker": s, "words": w} for n in range(8) for s, w in turns
        ]
        Path(f"{name}.json").write_text(json.dumps(rows))
    shown, _, summary, page = of_a_gate(cli, "new.json --baseline old.json --reference ref.json", 0)
    for output in (shown, summary, page):
        assert "Speaker attribution got worse" in output.partition("Policy:")[0]


def test_a_narrowing_is_stated(project, cli):
    where = "--where speaker=s1"
    for output in (*of_a_gate(cli, f"v2 {where}", 3), *of_a_project(cli, where)):
        assert "Only the utterances with speaker=s1" in output
    assert cli(f"history --csv {where}").stdout.splitlines()[1].endswith(",speaker=s1")


def test_a_narrowed_pass_does_not_say_that_the_model_may_ship(here, cli):
    write_jsonl("ref.jsonl", texts([0] * 40), room=["a", "b"] * 20)
    write_jsonl("old.jsonl", texts([1] * 40))
    write_jsonl("new.jsonl", texts([0, 9] * 20))
    page = of_a_gate(cli, "new.jsonl --baseline old.jsonl --reference ref.jsonl --where room=a", 0)
    assert "Nothing else was compared" in page[-1] and "may ship" not in page[-1]


def test_a_waiver_shows_the_original_verdict_who_and_why(project, cli):
    cli("decision waive v2 --reason 'faster by far'")
    user = project.gate("v2").waiver.user
    outputs = of_a_gate(cli, "v2", 0)
    for output in outputs:
        assert "waived (was regressed)" in output.lower()
        assert f"{user} accepted this" in output and "faster by far" in output
    assert "<failure" not in outputs[1] and "✅" not in outputs[2]
    assert '<header class="waived"' in Path("a.html").read_text("utf-8")


def test_a_model_that_alone_was_rerun_is_no_winner(project, cli):
    project.testsets.update("calls", texts([0] * 13))
    project.runs.add("v3", texts([9] * 13), "calls")
    cli("report --out a.html")
    for output in (cli("history --leaderboard").stdout, page_text()):
        assert "1 of 3 can be ranked" in output and "is best" not in output


@pytest.mark.parametrize("subject", ["v2", "v2 --alone", ""])
def test_field_statistics_and_entities_are_on_the_pages(here, cli, subject):
    project = harness.Project()
    entities = [[{"text": "red", "class": "COLOUR"}]] * 12
    cli("testset add calls", write_jsonl("ref.jsonl", texts([0] * 12), entities=entities))
    for model, errors, delay in (("v1", 0, 120), ("v2", 1, 345)):
        heard = write_jsonl("hyp.jsonl", texts([errors, 0] * 6), delay_ms=[delay] * 12)
        cli(f"run add {model} {heard} --testset calls")
    project.baselines.set("v1")
    cli(f"report {subject} --out a.html --measure delay_ms:p95 --measure entity_accuracy")
    assert "345" in page_text() and "50.00%" in page_text()
    assert "COLOUR 12 6 50.0%" in page_text() or not subject
