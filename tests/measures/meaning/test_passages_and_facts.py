"""The parts of meaning_distance that need no model."""

import random

import pytest

import harness
from harness.measures.meaning.facts import changed_facts, name_test
from harness.measures.meaning.passages import MOST_COLUMNS, Passage, passages


def cut(reference, output):
    [alignment] = harness.alignments([reference], [output], normalizer="none")
    return list(passages(alignment))


def test_only_errors_and_their_neighbours_are_kept():
    assert cut("a b c", "a b c") == []
    assert cut("a b c d e f g h i j k l", "a b c X e f g h i k l") == [
        ("b c d e f", "b c X e f"),
        ("h i j k l", "h i k l"),
    ]
    assert cut("a b c d e", "X b c d Y") == [("a b c d e", "X b c d Y")]
    assert cut("a b", "") == [("a b", "")]


def test_passages_are_short_and_hold_every_error_once():
    rng = random.Random(0)
    for rate in 0.05, 0.3, 1:
        said = [f"w{n}" for n in range(500)]
        heard = [f"x{n}" if rng.random() < rate else word for n, word in enumerate(said)]
        found = [passage.heard.split() for passage in cut(" ".join(said), " ".join(heard))]
        assert [w for words in found for w in words if "x" in w] == [w for w in heard if "x" in w]
        assert max(map(len, found)) <= MOST_COLUMNS


@pytest.mark.parametrize(
    ("language", "reference", "output", "expected"),
    [
        ("en", "it is not safe", "it is safe", ["negation"]),
        ("en", "we can go", "we can’t go", ["negation"]),
        ("en", "she was able to", "she was unable to", ["negation"]),
        ("en", "no no I said", "no I said", []),
        ("en", "I do not know", "I don't know", []),
        ("en", "go in side now", "go inside now", []),
        ("fr", "je ne sais pas", "je sais pas", []),
        ("fr", "il vient pas", "il vient", ["negation"]),
        ("zh", "我不去", "我去", ["negation"]),
        ("en", "take fifteen pills", "take fifty pills", ["number"]),
        ("en", "take fifteen pills", "take 15 pills", []),
        ("en", "ask Paul first", "ask Paula first", ["name"]),
        ("en", "ask Dr. Okafor", "ask doctor akafor", ["name"]),
        ("en", "Anna is here", "Anne is here", ["name"]),
        ("en", "anna is here", "anne is here", ["name"]),
        ("en", "Okafor is here", "Okafur is here", ["name"]),
        ("en", "the Board Approved it", "the board approves it", []),
        ("en", "the blue ones", "the blue 1", []),
        ("en", "twice a day", "once a day", ["number"]),
        ("en", "it is minus five", "it is five", ["number"]),
        ("en", "a normal scan", "a abnormal scan", ["negation"]),
        ("en", "Costs are high", "Cost are high", []),
        ("en", "it is Paul's", "it is Paul", []),
        ("en", "at Goldman today", "at gold man to day", []),
        ("ru", "я видел Ивана", "я видел Иван", []),
        ("de", "mit den Kindern", "mit den Kinder", []),
    ],
)
def test_changed_facts(language, reference, output, expected):
    pieces = {"anna": [1, 2], "okafor": [1, 2, 3], "Okafor": [4, 2, 3]}
    is_name = name_test(reference, lambda word: pieces.get(word, [5]))
    assert changed_facts(Passage(reference, output), language, is_name) == expected
