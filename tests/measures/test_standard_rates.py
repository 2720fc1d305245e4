"""cer, mer, wil, wip and ser."""

import random

import jiwer
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from harness.comparison.analysis import analyze
from harness.measures.characters import character_errors
from harness.normalizers import get_normalizer
from tests.measures.runs import make_runs, sentences, sums, value

WORDS = ["a", "b", "cab", "Cab,", "中文", "é"]
PAIRS = st.lists(st.tuples(sentences(WORDS, 1), sentences(WORDS)), min_size=1, max_size=3)


def test_worked_example():
    # H=4, S=1, D=1, I=0; then a perfect utterance of two words.
    (run,) = make_runs(["the cat sat on my mat", "good dog"], ["the cat sit on mat", "good dog"])
    assert analyze(run, ["mer", "wip", "wil", "ser", "cer"]).values == pytest.approx(
        {"mer": 2 / 8, "wip": 6 / 8 * 6 / 7, "wil": 1 - 6 / 8 * 6 / 7, "ser": 1 / 2, "cer": 4 / 29}
    )


def test_an_empty_output_loses_everything():
    assert [value(name, "red fox", "") for name in ("wil", "wip", "mer", "cer")] == [1, 0, 1, 1]


@given(PAIRS)
def test_against_jiwer(pairs):
    said, heard = map(list, zip(*pairs, strict=True))
    (run,) = make_runs(said, heard, normalizer="none")
    ours = analyze(run, ["cer", "mer", "wil", "wip"]).values
    assert ours["cer"] == pytest.approx(jiwer.cer(said, heard))
    assert analyze(run, ["cer"], diagnose=True).values["cer"] == ours["cer"]
    theirs = jiwer.process_words(said, heard)
    assume(theirs.hits == run.tally.total.hits)  # Else it took another path that is as short.
    assert [ours[name] for name in ("mer", "wil", "wip")] == pytest.approx(
        [theirs.mer, theirs.wil, theirs.wip]
    )


@given(*[st.text("ab \t\n\x1c\xa0\u3000\u200b", max_size=12)] * 2)
def test_any_white_space_is_one_space(said, heard):
    one, other = " ".join(said.split()), " ".join(heard.split())
    expected = Levenshtein.distance(one, other), len(one)
    assert character_errors([said], [heard], get_normalizer("none").words) == expected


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
    assert character_errors([said], [heard], str.split)[0] == Levenshtein.distance(said, heard)
