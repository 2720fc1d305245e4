"""identifier_wer, weighted_wer and compound_wer."""

from functools import cache

import pytest
from hypothesis import given

from harness.measures import check_settings
from harness.scoring.settings import Settings
from harness.transcripts.errors import HarnessError
from tests.measures.runs import make_runs, sentences, sums, value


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
        ("fr", "il y a quatre-vingt-dix ans", "il a quatre-vingt-six ans", (1, 3)),
        ("es", "un gato y dieciséis perros", "el gato y diecisiete perros", (1, 1)),
        ("ru", "в двадцать пять часов", "у двадцать шесть часов", (1, 2)),
        ("zh", "一起买三百个", "已起买四百个", (1, 2)),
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


@pytest.mark.parametrize(
    ("said", "heard", "options", "errors"),
    [
        ("die Haustür ist zu", "die Haus Tür ist zu", {}, 0),
        ("die Haus Tür ist zu", "die Haustür ist zu", {"normalizer": "none"}, 0),
        ("die Haustür ist zu", "die haustür ist zu", {"normalizer": "none"}, 1),
        ("die E-Mail kam", "die Email kam", {"normalizer": "none"}, 0),
        ("die Haustür ist zu", "das Haus Tor ist zu", {}, 3),
        ("Donau Dampf Schiff und Haustürschloss", "Donaudampfschiff und Haus Tür Schloss", {}, 0),
        ("Haustür Schloss", "Haus Türschloss", {}, 0),
        ("alte Haustür klemmt", "kalte Haus Tür", {}, 2),
        ("Gleis 1 5", "Gleis 15", {"normalizer": "basic"}, 2),
        ("de ziekenhuis opname", "de ziekenhuisopname", {"language": "nl"}, 0),
        ("our cash flow grew", "our cashflow grew", {"language": "en"}, 0),
    ],
)
def test_compounds(said, heard, options, errors):
    options = {"language": "de"} | options
    assert sums("compound_wer", said, heard, **options) == (errors, len(said.split()))


def fewest_with_free_joins(said, heard):
    @cache
    def rest(i, j):
        if i == len(said) or j == len(heard):
            return len(said) - i + len(heard) - j
        free = [
            rest(a, b)
            for a in range(i + 1, len(said) + 1)
            for b in range(j + 1, len(heard) + 1)
            if "".join(said[i:a]) == "".join(heard[j:b])
        ]
        return min([*free, 1 + min(rest(i + 1, j), rest(i, j + 1), rest(i + 1, j + 1))])

    return rest(0, 0)


@given(*[sentences(["ab", "c", "abc", "a", "bc", "x"], max_size=6)] * 2)
def test_compounds_lie_between_an_exhaustive_search_and_wer(said, heard):
    (run,) = make_runs(said, heard, normalizer="none")
    errors, _ = sums("compound_wer", said, heard, normalizer="none")
    fewest = fewest_with_free_joins(said.split(), heard.split())
    assert fewest <= errors <= run.tally.total.errors
    if not run.tally.total.hits:
        assert errors == fewest
