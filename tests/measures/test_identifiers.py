"""identifier_wer, weighted_wer and compound_wer."""

import pytest

from harness.measures import check_settings
from harness.scoring.settings import Settings
from harness.transcripts.errors import HarnessError
from tests.measures.runs import sums


@pytest.mark.parametrize(
    ("normalizer", "said", "heard", "errors_words"),
    [
        ("standard", "your order 4521 shipped", "you order 4527 slipped", (1, 1)),
        ("standard", "your order 4521 shipped", "your order four five two one shipped", (0, 1)),
        ("standard", "pay fifty now", "pay fifteen now", (1, 1)),
        ("standard", "code AB-1234 works", "code AD-1234 works", (1, 2)),
        ("standard", "code x b c one two three", "code x b d one two three", (1, 2)),
        ("standard", "flight KL 1234 left", "flight KM 1234 left", (1, 2)),
        ("standard", "the A320 landed", "the 320 landed", (1, 2)),
        ("standard", "a 10-year plan", "the 10 ear plan", (0, 1)),
        ("standard", "one of them saw no one", "none of them saw no", (0, 0)),
        ("standard", "it is -7 outside", "it is 7 outside", (1, 2)),
        ("basic", "dial five five oh nine now", "dial five five nine now", (1, 4)),
        ("basic", "dial five nine now", "dial five and nine two now", (2, 2)),
        ("basic", "dial five nine now", "dial five nine right now", (0, 2)),
        ("basic", "at that point two buses came", "at that joint two buses came", (0, 1)),
        ("basic", "up three point five today", "up three five today", (1, 3)),
        ("basic", "in 2020 i left", "in 2020 he left", (0, 1)),
        ("none", "Send Forty-two, to X7K9.", "send Forty-two, to X7K8.", (1, 2)),
    ],
)
def test_identifiers_by_rule(normalizer, said, heard, errors_words):
    assert sums("identifier_wer", said, heard, normalizer=normalizer) == errors_words


@pytest.mark.parametrize(
    ("language", "said", "heard", "errors_words"),
    [
        (
            "de",
            "ein Hund und zweihundertdreiundvierzig Katzen",
            "kein Hund und zwei Katzen",
            (1, 1),
        ),
        ("nl", "een kat en tweeënveertig honden", "de kat en tweeënveertig honden", (0, 1)),
        ("fr", "il y a quatre-vingt-dix ans", "il a quatre-vingt-six ans", (1, 1)),
        ("es", "un gato y dieciséis perros", "el gato y diecisiete perros", (1, 1)),
        ("ru", "в двадцать пять часов", "у двадцать шесть часов", (1, 1)),
        ("zh", "一起买三百个", "已起买四百个", (1, 1)),
        ("ar", "رقم ٤٥٢١", "رقم ٤٥٢٧", (1, 1)),
    ],
)
def test_identifiers_in_other_languages(language, said, heard, errors_words):
    assert sums("identifier_wer", said, heard, language=language) == errors_words


@pytest.mark.parametrize(
    ("pattern", "said", "heard", "errors_words"),
    [
        (r"ORD-\d+", "send 5 of ORD-123 now", "send 6 of ord 124 now", (1, 2)),
        (r"\b\d{4}\b", "pin four five two one for 7 days", "pin 4527 for 8 days", (1, 1)),
        (r"[A-Z]{3,}", "from LHR to JFK", "form LHR to JFC", (1, 2)),
        (r"\d+", "it costs $42 today", "it costs $43 today", (1, 1)),
        (r"x*", "no match", "so much", (0, 0)),
    ],
)
def test_identifiers_by_pattern(pattern, said, heard, errors_words):
    assert sums("identifier_wer", said, heard, identifier_pattern=pattern) == errors_words


def test_a_bad_pattern_is_refused():
    with pytest.raises(HarnessError, match=r"--identifier-pattern '\[a' is not a regular"):
        check_settings(Settings(identifier_pattern="[a"), "", "")
