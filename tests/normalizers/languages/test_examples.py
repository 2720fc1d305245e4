"""Run the pairs beside this file, and the examples in docs/languages.md."""

import re
from pathlib import Path

import pytest

import harness
from harness.normalizers import get_normalizer
from harness.normalizers.tables import Tables

MANUAL = (Path(__file__).parents[3] / "docs" / "languages.md").read_text(encoding="utf-8")
EXAMPLE = re.compile("`([^`]+)` ([=≠]) `([^`]+)`")
SECTIONS = dict(re.findall(r"^### \w+ \(`(\w+)`\)\n(.*?)(?=^#)", MANUAL, re.MULTILINE | re.DOTALL))
PAIRS = Tables(__file__, "pairs")

ROWS = [(code, row) for code in PAIRS.sections for row in PAIRS.rows(code)]
ROWS += [(code, " ".join(row)) for code, text in SECTIONS.items() for row in EXAMPLE.findall(text)]


@pytest.mark.parametrize(("code", "row"), ROWS)
def test_example(code, row):
    words = get_normalizer("standard", code).words
    first, *others = map(words, re.split(" [=≠] ", row))
    for other in others:
        assert (first == other) == ("≠" not in row), (first, other)
    for found in (first, *others):
        assert words(" ".join(found)) == found


def test_the_manual_has_examples_for_each_language_and_none_is_skipped():
    assert SECTIONS.keys() == PAIRS.sections.keys()
    counts = [len(EXAMPLE.findall(text)) for text in SECTIONS.values()]
    assert min(counts) >= 5
    assert sum(counts) == len(re.findall(r"`\s[=≠]\s", MANUAL))


def test_korean_is_scored_by_syllable_and_finds_a_keyword_before_its_particle():
    said, heard = ["서울에서 왔어요"], ["서울 에서 왔어유"]
    score = harness.score(said, heard, "ko", keywords=["서울"], measures=["keyword_recall"])
    assert (score.errors, score.reference_words) == (1, 7)
    assert "unit:character" in score.signature
    assert score.measures["keyword_recall"] == 1
