"""Run the examples in docs/normalizer.md."""

import re
from pathlib import Path

import pytest

from harness.normalizers import get_normalizer

MANUAL = (Path(__file__).parents[2] / "docs" / "normalizer.md").read_text(encoding="utf-8")
EXAMPLE = re.compile(r"(?:\(([a-z]{2})\) )?`([^`]+)` (→|≠) `([^`]+)`")


def examples(relation):
    for section in MANUAL.split("\n## "):
        name = next((n for n in ("basic", "verbatim") if section.startswith(f"`{n}`")), "standard")
        for language, left, found, right in EXAMPLE.findall(section):
            if found == relation:
                yield name, language or "en", left, right


@pytest.mark.parametrize(("name", "language", "text", "expected"), list(examples("→")))
def test_normal_forms(name, language, text, expected):
    words = get_normalizer(name, language).words
    assert words(text) == expected.split() == words(expected)


@pytest.mark.parametrize(("name", "language", "a", "b"), list(examples("≠")))
def test_left_unequal(name, language, a, b):
    words = get_normalizer(name, language).words
    assert words(a) != words(b)


def test_no_example_is_skipped():
    assert len(EXAMPLE.findall(MANUAL)) == len(re.findall("`\\s[→≠]\\s", MANUAL)) > 100


def test_every_rule_that_explain_names_is_in_the_manual(own_pairs):
    named = {
        change.rule
        for pairs in own_pairs.values()
        for pair in pairs
        if pair.language == "en"
        for change in get_normalizer("standard", pair.language).explain(pair.a)
    }
    assert named <= set(re.findall(r"^\| ([^|]+) \|", MANUAL, re.MULTILINE))
