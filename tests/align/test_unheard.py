import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import harness
from harness.align import absorb, count_edits
from harness.transcripts.alignment import UNHEARD
from tests.measures.runs import distinct_words


def fewest_edits(said, heard):
    """Try every way to fill each mark with up to three words."""
    fillings = [list(words) for size in range(4) for words in product("ab", repeat=size)]
    choices = [fillings if word == UNHEARD else [[word]] for word in said]
    readings = ([word for part in parts for word in part] for parts in product(*choices))
    return min(Levenshtein.distance(reading, heard) for reading in readings)


@given(
    st.lists(st.sampled_from(["a", "b", "c", UNHEARD]), max_size=6).filter(
        lambda words: words.count(UNHEARD) <= 2
    ),
    st.lists(st.sampled_from("ab"), max_size=10),
)
def test_a_mark_takes_the_words_that_save_the_most_edits(said, heard):
    counts = count_edits([(said, heard)], marked=True)[0]
    assert counts.errors == fewest_edits(said, heard)
    assert counts.reference_words == len(said) - said.count(UNHEARD)
    assert counts == count_edits([absorb(said, heard)])[0]


@pytest.mark.parametrize(
    ("said", "heard", "edits"),
    [
        ("sun ?", "cat cat dog dog sun", (1, 0, 1)),  # The last "sun" lies beyond the mark.
        ("? sun", "dog sun cat", (0, 0, 1)),
        ("? cat cat", "cat sun sun", (1, 0, 1)),
    ],
)
def test_a_mark_keeps_its_place_and_the_most_hits(said, heard, edits):
    counts = count_edits([(said.replace("?", UNHEARD).split(), heard.split())], marked=True)[0]
    assert (counts.substitutions, counts.deletions, counts.insertions) == edits


def test_marks_in_a_long_text():
    words = distinct_words(6000)
    said, heard = list(words), list(words)
    for n in sorted(random.Random(0).sample(range(0, 6000, 10), 50), reverse=True):
        said.insert(n, UNHEARD)
        heard[n:n] = ["x"] * 4
    assert count_edits([(said, heard)], marked=True)[0] == harness.Counts(6000, 0, 0, 50)
    assert absorb(said, heard)[0] == words


@pytest.mark.parametrize(
    ("heard", "edits"),
    [
        ("we sold units", (0, 0, 0)),
        ("we sold many more new units", (0, 0, 0)),
        ("we sold very many more new units", (0, 0, 1)),
        ("well we sold units", (0, 0, 1)),
        ("we told many units", (1, 0, 0)),
        ("", (0, 3, 0)),
    ],
)
def test_inaudible_absorbs_up_to_three_words_at_its_place(heard, edits):
    said = "We sold <inaudible> units."
    score = harness.score(said, heard, measures=["cer"])
    assert (score.substitutions, score.deletions, score.insertions) == edits
    assert (harness.wer(said, heard), harness.cer(said, heard)) == (
        score.wer,
        score.measures["cer"],
    )
    [alignment] = harness.alignments(said, heard)
    assert tuple(map(alignment.operations.count, "SDI")) == edits


def test_a_mark_in_the_output_absorbs_nothing():
    assert harness.score("we sold many units", "we sold <inaudible> units").deletions == 1
    assert harness.score(f"a {UNHEARD}", "a b c", normalizer="none").errors == 2
