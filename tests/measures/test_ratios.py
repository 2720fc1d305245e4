"""cer, mer, wil, wip and ser."""

import jiwer
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from harness.comparison.analysis import analyze
from tests.measures.runs import make_runs, sentences, value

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
