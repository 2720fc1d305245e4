"""cer, mer, wil, wip and ser."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from harness.normalizers import get_normalizer
from harness.scoring.rates import character_errors
from tests.measures.runs import sentences, sums

WORDS = ["a", "b", "cab", "Cab,", "中文", "é"]
PAIRS = st.lists(st.tuples(sentences(WORDS, 1), sentences(WORDS)), min_size=1, max_size=3)


@given(*[st.text("ab \t\n\x1c\xa0\u3000\u200b", max_size=12)] * 2)
def test_any_white_space_is_one_space(said, heard):
    one, other = " ".join(said.split()), " ".join(heard.split())
    expected = Levenshtein.distance(one, other), len(one)
    assert character_errors([said], [heard], get_normalizer("none")) == expected


def test_unspaced_scripts_have_no_spaces():
    assert sums("cer", "我用 iPhone 打电话", "我 用iPhone 打 电 画", language="zh") == (1, 11)
    assert sums("cer", "我用 iPhone", "我用iPhone", language="zh", normalizer="none") == (1, 9)


def test_cer_follows_the_alternative_that_was_scored():
    said = "{ colour / color } film"
    assert sums("cer", said, "color film", alternatives=True, normalizer="none") == (0, 10)


@pytest.mark.parametrize("seed", range(12))
def test_the_bound_for_long_texts_keeps_the_distance_exact(seed):
    rng = random.Random(seed)
    said = "".join(rng.choices("abcdefg", k=rng.choice([2500, 20_000])))
    cut = rng.randrange(len(said))
    heard = [
        "".join(c if rng.random() < 0.95 else rng.choice(["", "x", "ab"]) for c in said),
        said[:cut] + said[cut + 900 :],
        said[cut:] + said[:cut],
        said[:cut] + "loop" * 5000,
        "".join(rng.choices("abcxyz", k=18_000)),
        "",
    ][seed % 6]
    assert character_errors([said], [heard], get_normalizer("none"))[0] == Levenshtein.distance(
        said, heard
    )
