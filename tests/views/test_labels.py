"""Outputs that promise no text show labels, and nothing else that a field holds."""

import json
import re
from pathlib import Path

import pytest

import harness
from harness import views

SAID = "the zebra crossed the road near the old stone bridge " * 5
ROWS = 40


def outputs(field, column):
    """The first ten rows collapse, so that sentences name their slice too."""
    worse = [""] * 10 + [SAID] * (ROWS - 10)
    sides = [SAID] * ROWS, [SAID.replace("old", "gold", 1)] * ROWS, worse
    decision = harness.compare(*sides, metadata={field: column})
    harness.write_report(decision, "page.html", harness.Page(text=False))
    page = Path("page.html").read_text("utf-8")
    return page, views.markdown_summary(decision), views.junit_xml(decision)


@pytest.mark.parametrize(
    ("field", "value", "others"),
    [
        ("hotwords", "quagga", "okapi"),
        ("second_pass", "quagga crossed the road", None),
        ("second_pass", "quagga", None),
        ("extra", "a quagga", "an okapi"),
        ("extra", "zebra", "okapi"),
        ("extra", "斑马过马路", "其他"),
        ("card", "4111111111111111", None),
        ("accent", "I said that the quagga crossed", "irish"),
    ],
)
def test_free_text_is_withheld(here, field, value, others):
    for output in outputs(field, [value] * 10 + [others] * (ROWS - 10)):
        assert value not in output
        assert "withheld" in output


@pytest.mark.parametrize(
    ("field", "value", "others"),
    [("accent", "South African", "irish"), ("domain", "road", "x"), ("room", "B12", "B13")],
)
def test_labels_are_shown(here, field, value, others):
    for output in outputs(field, [value] * 10 + [others] * (ROWS - 10)):
        assert f"{field} {value}" in output


def test_a_model_on_its_own_withholds_them_too(here, cli):
    project = harness.Project()
    about = {"hotwords": ["quagga", "okapi"] * 2, "accent": ["irish", "welsh"] * 2}
    project.testsets.add("calls", [SAID] * 4, about)
    project.runs.add("v1", [SAID, "", "", ""], "calls")
    for option, shown in (("", True), ("--no-text", False)):
        cli(f"report v1 --out page.html {option}")
        page = Path("page.html").read_text("utf-8")
        assert ("quagga" in page, "accent irish" in page) == (shown, True)


@pytest.mark.parametrize("subject", ["v2", "v2 --alone", "--by accent --by hotwords"])
def test_no_part_of_a_page_without_text_quotes_a_word(here, cli, subject):
    """Speakers' lanes, entities, keywords and the events of a test set all have words in reach."""

    def meeting(name, second, **more):
        turns = [("A", "the zebra crossed"), (second, "an okapi followed")] * 3
        rows = [
            {"session_id": f"m{m}", "speaker": who, "words": words}
            | {"start_time": 2 * n, "end_time": 2 * n + 1, **more}
            for m in range(6)
            for n, (who, words) in enumerate(turns)
        ]
        Path(name).write_text(json.dumps(rows))
        return name

    Path("terms.txt").write_text("okapi")
    reference = meeting("ref.json", "B", accent="irish", hotwords="quagga")
    cli(f"testset add calls {reference}")
    cli(f"run add v1 {meeting('v1.json', 'B')} --testset calls")
    cli(f"run add v2 {meeting('v2.json', 'A')} --testset calls")
    cli("baseline set v1")
    cli("testset update calls --keywords terms.txt --drop followed")
    cli(f"report {subject} --measure all --out page.html --no-text")
    page = Path("page.html").read_text("utf-8")
    assert not re.findall("zebra|okapi|quagga|crossed|followed", page)
    assert ('class="lanes"' in page) == subject.startswith("v2")
