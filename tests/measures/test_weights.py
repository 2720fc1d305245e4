"""identifier_wer, weighted_wer and compound_wer."""

import pytest
from hypothesis import given

from harness.measures import check_settings
from harness.scoring.settings import Settings
from harness.transcripts.errors import HarnessError
from tests.measures.runs import make_runs, sentences, value


@pytest.mark.parametrize(
    ("weights", "said", "heard", "expected"),
    [
        ("Warfarin 5\nthe\t0.5", "take the warfarin", "take the aspirin", 5 / 6.5),
        ("warfarin 5\nthe 0.5", "take the warfarin", "take warfarin", 0.5 / 6.5),
        ("warfarin 5\nthe 0", "take the pill", "take warfarin pill", 5 / 2),
        ("warfarin 5", "take it", "take it warfarin", 5 / 2),
        ("* 0\nwarfarin 1", "take warfarin or warfarin", "make warfarin", 1 / 2),
        ("new york 3\nnew 2", "new new york", "new new work", 3 / 8),
        ("the 0", "the", "a", None),
        ("", "the", "a", None),
    ],
)
def test_weights(weights, said, heard, expected):
    assert value("weighted_wer", said, heard, weights=weights) == expected


@given(sentences(["x", "y", "z"], 1), sentences(["x", "y", "z"]))
def test_equal_weights_give_wer(said, heard):
    (run,) = make_runs(said, heard, normalizer="none")
    weighted = value("weighted_wer", said, heard, weights="x 0.1\n* .1", normalizer="none")
    assert weighted == run.tally.total.wer


@pytest.mark.parametrize(
    "line",
    ["aspirin", "aspirin -1", "aspirin nan", "aspirin 1,5", "aspirin 1e9", "5", "Warfarin 3"],
)
def test_a_bad_weight_is_refused_with_its_line(line):
    with pytest.raises(HarnessError, match=r"w\.txt, line 3: "):
        check_settings(Settings(weights=f"warfarin 2\n\n{line}\n"), "", "w.txt")
