import pytest
from hypothesis import given

import harness
from harness.measures import check_settings
from harness.scoring.settings import Settings
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Transcripts
from tests.measures.runs import make_runs, measured, sentences, sums, value


@pytest.mark.parametrize(
    ("keywords", "said", "heard", "found_said_heard"),
    [
        ("Acme Corp", "Call ACME corp.", "call acme Corp", (1, 1, 1)),
        ("acme corp", "call acme corp", "call acme corps", (0, 1, 0)),
        ("acme corp", "call acme corp", "call acme big corp", (0, 1, 0)),
        ("acme corp", "call acme corp now", "call acme corp corp now", (1, 1, 1)),
        ("acme", "call them now", "call acme now", (0, 0, 1)),
        ("acme", "acme sells red fish daily", "we sells red fish acme", (0, 1, 1)),
        ("acme", "acme acme", "acme", (1, 2, 1)),
        ("acme", "acme", "acme acme", (1, 1, 2)),
        ("acme", "", "acme", (0, 0, 1)),
        ("cat", "the catalog", "the catalog", (0, 0, 0)),
        ("new york\nnew york times\nyork", "the new york times", "the new york crimes", (2, 3, 2)),
        ("AT&T\nCoca-Cola", "AT&T and Coca-Cola.", "at and t and coca cola", (2, 2, 2)),
        ("Q3", "in Q3 sales", "in q three sales", (1, 1, 1)),
        ("acme\nACME\n\n# a comment\n", "acme a comment", "acme a comment", (1, 1, 1)),
        ("\ufeffacme\r\nzeta\r\n", "acme zeta", "acme zeta", (2, 2, 2)),
    ],
)
def test_counts(keywords, said, heard, found_said_heard):
    assert sums("keyword_recall", said, heard, keywords=keywords) == found_said_heard


def test_recall_and_precision():
    said, heard = (
        ["warfarin now", "warfarin daily", "rest", "go"],
        ["warfarin now", "", *["warfarin"] * 2],
    )
    assert value("keyword_recall", said, heard, keywords="warfarin") == 1 / 2
    assert value("keyword_precision", said, heard, keywords="warfarin") == 1 / 3
    assert value("keyword_recall", said, heard) is None


def test_terms_are_normalized_like_the_text():
    assert sums("keyword_recall", "Acme acme", "Acme Acme", keywords="Acme", normalizer="none") == (
        1,
        1,
        2,
    )
    assert sums(
        "keyword_recall", "我去北京和上海", "我去背景和上海", keywords="北京\n上海", language="zh"
    ) == (1, 2, 1)


def test_entities_hold_for_their_utterance_and_join_the_list():
    said, heard = ["ann met bob", "ann left", "cy came"], ["ann met rob", "an left", "cy came"]
    fields = {"entities": [["Ann", "Bob", "ann"], None, "Cy"]}
    assert sums("keyword_recall", said, heard, fields=fields) == (2, 3, 2)
    assert sums("keyword_recall", said, heard, fields=fields, keywords="ann") == (2, 4, 2)


def test_the_table_shows_what_each_term_was_heard_as():
    said = ["at Cytiva today"] * 4 + ["at home today", "zeta"]
    heard = ["at site eva today"] * 2 + ["at today", "at cytiva today", "at cytiva today", "zeta"]
    table = measured("keyword_precision", said, heard, keywords="zeta\nCytiva\nunsaid").table
    assert [(row.term, row.said, row.found, row.false_alarms, row.heard_as) for row in table] == [
        ("Cytiva", 4, 1, 1, (("site eva", 2), ("", 1))),
        ("zeta", 1, 1, 0, ()),
    ]


@given(sentences(["x", "y", "z"]), sentences(["x", "y", "z"]))
def test_against_counting_in_the_columns(said, heard):
    (run,) = make_runs(said, heard, normalizer="none")
    columns = list(next(run.alignments())[0].columns())
    expected = columns.count(("=", "x", "x")), said.count("x"), heard.count("x")
    assert sums("keyword_recall", said, heard, keywords="x", normalizer="none") == expected
    found, *others = sums("keyword_recall", said, heard, keywords="x y", normalizer="none")
    assert others == [said.count("x y"), heard.count("x y")]
    intact = "".join(word if op == "=" else "!" for op, word, _ in columns).count("xy")
    assert intact <= found <= min(others)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("acme\nzeta\t2\n", r"k\.txt, line 2: .*--weights"),
        ("\n---\n", r"k\.txt, line 2: no keyword"),
    ],
)
def test_a_bad_file_is_refused(text, message):
    with pytest.raises(HarnessError, match=message):
        check_settings(Settings(keywords=text), "k.txt", "")


def test_a_term_that_normalizes_to_nothing_is_reported(caplog):
    check_settings(Settings(keywords="acme\n---\n"), "k.txt", "")
    assert "k.txt" in caplog.text
    assert "'---'" in caplog.text


def test_a_korean_keyword_is_found_with_its_particle():
    said, heard = "서울에서 삼성전자를 봤다", "서울 에서 삼송전자를 봤다"
    score = harness.score(said, heard, "ko", keywords=["서울", "삼성전자"])
    assert score.measures["keyword_recall"] == 1 / 2


def test_an_outputs_own_entities_are_no_keywords():
    references = Transcripts(
        "said", ["call Acme now", "see Bob"], fields={"entities": [["Acme"], None]}
    )
    outputs = Transcripts(
        "heard", ["call Akme now", "see Bob"], fields={"entities": [None, ["Bob"]]}
    )
    assert harness.score(references, outputs, measures=["keyword_recall"]).measures == {
        "keyword_recall": 0
    }
