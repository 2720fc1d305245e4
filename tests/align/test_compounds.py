import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from harness.align import merge_compounds
from tests.measures.runs import distinct_words

texts = st.lists(st.sampled_from(["a", "b", "ab", "ba", "aba", "c"]), max_size=9)


@given(texts, texts)
def test_the_edits_are_kaldialigns(said, heard):
    kaldialign = pytest.importorskip("kaldialign")
    expected = kaldialign.edit_distance(said, heard, merge_compounds=True)["total"]
    assert Levenshtein.distance(said, merge_compounds(said, heard)) == expected


@pytest.mark.parametrize(
    ("said", "heard", "merged"),
    [
        ("the white paper", "a whitepaper", "a white paper"),
        ("nonetheless yes", "none the less no", "nonetheless no"),
        ("an ice", "a nice", "a nice"),
    ],
)
def test_several_words_match_one(said, heard, merged):
    assert merge_compounds(said.split(), heard.split()) == merged.split()


def test_a_long_text():
    said = distinct_words(20_000)
    heard = list(said)
    for n in sorted(random.Random(0).sample(range(0, 20_000, 2), 2000), reverse=True):
        heard[n : n + 2] = [heard[n] + heard[n + 1]]
    assert merge_compounds(said, heard) == said
