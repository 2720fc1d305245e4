import pytest
from hypothesis import given

from harness.measures import MEASURES
from tests.measures.runs import make_runs, sentences, sums, value

NORMALIZERS = ["standard", "verbatim", "basic", "none"]

FREE = [
    ("take the pill", "take a pill"),
    ("take the pill", "take pill"),
    ("we we are here", "we are here"),
    ("we are we are here", "we are here"),
    ("so we we", "so we the"),
    ("th- the cat wa- walked", "the cat walked"),
    ("I- I think so", "I think so"),
    ("we um left", "we left"),
    ("our health care plan", "our healthcare plan"),
    ("we can not go", "we cannot go"),
    ("Hello, world.", "hello world"),
]
COUNTED = [
    ("it is not safe", "it is safe", 1),
    ("it is not not safe", "it is not safe", 1),
    ("no no thanks", "no thanks", 1),
    ("there is no table", "there is notable", 2),
    ("a typical case", "atypical case", 1),
    ("it was in sufficient supply", "it was insufficient supply", 2),
    ("best of ten", "best often", 2),
    ("take 15 pills", "take 50 pills", 1),
    ("rooms 12 12 and 14", "rooms 12 and 14", 1),
    ("fly to Bora Bora", "fly to Bora", 1),
    ("take vitamin a daily", "take vitamin daily", 1),
    ("choose Team A today", "choose Team today", 1),
    ("a few came", "few came", 1),
    ("take the pill", "take this pill", 1),
    ("take the red pill", "take a bed pill", 1),
    ("stop stop", "", 1),
    ("pre- and post war", "and post war", 1),
]


@pytest.mark.parametrize("normalizer", NORMALIZERS)
@pytest.mark.parametrize(("one", "other", "errors"), [(*pair, 0) for pair in FREE] + COUNTED)
def test_rules_hold_in_both_directions(normalizer, one, other, errors):
    found, _ = sums("semantic_wer", [one, other], [other, one], normalizer=normalizer)
    assert found == 2 * errors


def test_it_divides_by_all_reference_words():
    assert value("semantic_wer", "the dog is not here", "a dog is here") == 1 / 5


def test_it_is_for_english_and_says_that_it_is_rule_based():
    assert value("semantic_wer", "er kam an", "kam", language="de") is None
    assert value("semantic_wer", "the dog", "a dog", language="en-GB") == 0
    assert "rule-based" in MEASURES["semantic_wer"].title


@given(*[sentences(["the", "a", "not", "7", "dog", "house", "doghouse", "uh"])] * 2)
def test_it_never_exceeds_wer_or_frees_a_negation_or_number(said, heard):
    (run,) = make_runs(said, heard, normalizer="basic")
    errors, _ = sums("semantic_wer", said, heard, normalizer="basic")
    lost = max(abs(said.count(word) - heard.count(word)) for word in ("not", "7"))
    assert lost <= errors <= run.tally.total.errors
