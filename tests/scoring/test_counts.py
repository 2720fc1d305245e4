import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import harness
from tests.measures.runs import sentences

texts = sentences(["Cat", "dog,", "42", "the", "cat."])
OPTIONS = {"language": "en", "measures": ["all"], "keywords": ["cat"]}


@settings(max_examples=25, deadline=None)
@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=4))
def test_scores_add_up_to_the_score_of_everything(pairs):
    parts = [pickle.loads(pickle.dumps(harness.score(*pair, **OPTIONS))) for pair in pairs]
    assert sum(parts) == harness.score(*zip(*pairs, strict=True), **OPTIONS)


def test_another_signature_is_refused():
    with pytest.raises(harness.HarnessError, match="different signatures"):
        harness.score("a", "a") + harness.score("a", "a", normalizer="none")


def test_a_measure_that_cannot_be_pooled_becomes_undefined():
    timed = harness.score("a", "a", metadata={"duration": [4]}, processing_time=2)
    total = timed + harness.score("b", "c", measures=["cer"])
    assert (timed.measures, total.measures) == ({"rtfx": 2}, {"rtfx": None, "cer": None})


def test_scores_still_add_to_counts():
    assert harness.Counts(1, 1) + harness.score("a", "a") == harness.Counts(2, 1)
    assert harness.score("a", "a") + harness.Counts(1, 1) == harness.Counts(2, 1)
