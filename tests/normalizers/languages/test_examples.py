"""Run the examples in docs/languages.md, and those in the folder `pairs`.

There, a heading names the language. All texts of a row with "=" are equal, and the two of a row
with "≠" differ. They are model-written and model-labelled; no native speaker has checked them.
"""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import harness
from harness.normalizers import get_normalizer

MANUAL = (Path(__file__).parents[3] / "docs" / "languages.md").read_text(encoding="utf-8")
EXAMPLE = re.compile(r"`([^`]+)`\s([=≠])\s`([^`]+)`")
SECTIONS = dict(re.findall(r"^### \w+ \(`(\w+)`\)\n(.*?)(?=^#)", MANUAL, re.MULTILINE | re.DOTALL))
REGIONS = dict(re.findall(r"^\| `(\w+-\w+)`(.*)", MANUAL, re.MULTILINE))
FILES = sorted(Path(__file__).with_name("pairs").iterdir())
PAIRS = {
    code: rows.strip().split("\n")
    for file in FILES
    for code, rows in re.findall(r"\[(.+)\]\n([^[]+)", file.read_text(encoding="utf-8"))
}


def check(code, rows):
    words = get_normalizer("standard", code).words
    for row in rows:
        first, *others = map(words, re.split(" [=≠] ", row))
        for other in others:
            assert (first == other) == ("≠" not in row), row
        for found in (first, *others):
            assert words(" ".join(found)) == found, row


@pytest.mark.parametrize("code", PAIRS)
def test_pairs(code):
    check(code, PAIRS[code])


@pytest.mark.parametrize("code", [*SECTIONS, *REGIONS])
def test_examples_in_the_manual(code):
    check(code, map(" ".join, EXAMPLE.findall((SECTIONS | REGIONS)[code])))


def test_the_manual_has_examples_for_each_language_and_none_is_skipped():
    assert sorted(SECTIONS) == [file.stem for file in FILES]
    assert min(len(EXAMPLE.findall(text)) for text in SECTIONS.values()) >= 5
    run = EXAMPLE.findall(" ".join((SECTIONS | REGIONS).values()))
    assert len(run) == len(re.findall(r"`\s[=≠]\s", MANUAL))


@pytest.mark.parametrize("code", PAIRS)
def test_changing_one_digit_makes_a_pair_differ(code):
    words = get_normalizer("standard", code).words
    for texts in (row.split(" = ") for row in PAIRS[code] if "≠" not in row):
        for written in texts:
            for digit in re.finditer("[0-9]", written):
                other = (int(digit[0]) + 1) % 10
                changed = f"{written[: digit.start()]}{other}{written[digit.end() :]}"
                assert words(changed) != words(written), changed


def test_korean_is_scored_by_syllable_and_finds_a_keyword_before_its_particle():
    said, heard = ["서울에서 왔어요"], ["서울 에서 왔어유"]
    score = harness.score(said, heard, "ko", keywords=["서울"], measures=["keyword_recall"])
    assert (score.errors, score.reference_words) == (1, 7)
    assert "unit:character" in score.signature
    assert score.measures["keyword_recall"] == 1


def test_a_language_loads_only_when_it_is_used():
    script = "import harness, sys; harness.wer('25 €', 'Euro', 'de-CH'); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert set(re.findall(r"normalizers\.languages\.(\w+)", done.stdout)) == {"de"}
