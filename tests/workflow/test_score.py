"""Scoring and pairing, through the Python API."""

import csv
import subprocess
import sys

import jiwer
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import harness
from harness import HarnessError
from harness.scoring import batches
from harness.transcripts import limits
from harness.transcripts.wording import percent


def split(score):
    return score.substitutions, score.deletions, score.insertions


@pytest.mark.parametrize(
    ("reference", "hypothesis", "counts", "shown"),
    [
        ("the cat sat on the mat", "the cat sit on mat", (1, 1, 0), "33.3%"),
        ("the cat sat", "the big black cat sat on a mat", (0, 0, 5), "166.7%"),
        (
            "start metformin 500 milligrams twice daily",
            "start met for 500 milligrams daily",
            (1, 1, 1),
            "50.0%",
        ),
    ],
)
def test_worked_examples(reference, hypothesis, counts, shown):
    score = harness.score(reference, hypothesis)
    assert (split(score), percent(score.wer, 1)) == (counts, shown)
    assert harness.wer(reference, hypothesis) == score.wer


def test_the_rate_is_pooled_not_averaged():
    assert harness.wer(["yes", "we sell red and blue hats today at home"], ["no", ""]) == 1
    assert harness.wer(["yes", "we sell red hats"], ["no", "we sell red hats"]) == 1 / 5


def test_an_empty_reference_counts_insertions():
    assert split(harness.score(["", "go"], ["thank you", "go"])) == (0, 0, 2)
    silence = harness.score([""], ["thank you"])
    assert (silence.wer, silence.insertions, harness.wer("", "x"), harness.cer("", "x")) == (
        None,
        2,
        None,
        None,
    )


sentences = st.lists(st.sampled_from(["a", "b", "The", "the", "é"]), min_size=1).map(" ".join)


@given(st.lists(st.tuples(sentences, sentences), min_size=1, max_size=5))
def test_none_equals_jiwer(pairs):
    said, heard = map(list, zip(*pairs, strict=True))
    assert harness.wer(said, heard, normalizer="none") == pytest.approx(jiwer.wer(said, heard))
    assert harness.score(said, heard, normalizer="none").wer == pytest.approx(
        jiwer.wer(said, heard)
    )
    assert harness.cer(said, heard, normalizer="none") == pytest.approx(jiwer.cer(said, heard))


def test_batches_do_not_change_the_score(monkeypatch):
    said, heard = [f"w{n} and w{n + 1}" for n in range(50)], [f"w{n} w2" for n in range(50)]
    whole = harness.score(said, heard), list(harness.alignments(said, heard))
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 40)
    assert (harness.score(said, heard), list(harness.alignments(said, heard))) == whole


def test_more_distinct_words_than_code_points():
    said = [" ".join(f"{row}.{n}" for n in range(600)) for row in range(1900)]
    aligned = harness.alignments(said, [text + " x" for text in said], normalizer="none")
    assert {each.operations for each in aligned} == {"=" * 600 + "I"}


def test_pairing_is_by_id_in_any_order():
    assert harness.wer({"a": "left", "b": "right"}, {"b": "right", "a": "left"}) == 0


def test_any_sequence_of_text_will_do():
    assert harness.wer(np.array(["go on", "stop"]), iter(["go", "stop"])) == 1 / 3


def test_missing_and_extra_are_refused_or_shown():
    said, heard = {"a": "go on", "b": "stop now", "c": "wait"}, {"a": "go on", "z": "what"}
    with pytest.raises(HarnessError, match=r"2 of the 3 ids.*'b', 'c'.*1 extra id.*'z'"):
        harness.score(said, heard)
    with pytest.raises(HarnessError, match="--extra ignore"):
        harness.score(said, heard, missing="empty")
    score = harness.score(said, heard, missing="empty", extra="ignore")
    assert (split(score), score.missing, score.extra) == ((0, 3, 0), 2, 1)


@pytest.mark.parametrize(
    ("said", "heard", "message"),
    [
        (["a", "b"], ["a"], "2 lines"),
        (["a"], [None], "other than text"),
        (["a"], [float("nan")], "other than text"),
        ([["a", "b"]], [["a"]], "other than text"),
        ({"a", "b"}, ["a", "b"], "not set"),
        (b"a", b"a", "not bytes"),
        ({1: "a", "1": "b"}, {"1": "a"}, "duplicate"),
        ({"x": "a", "y": "b"}, ["a", "b"], "only one"),
    ],
)
@pytest.mark.parametrize("function", [harness.wer, harness.score])
def test_bad_input(function, said, heard, message):
    with pytest.raises(HarnessError, match=message):
        function(said, heard)


@pytest.mark.parametrize("function", [harness.wer, harness.cer, harness.score])
def test_too_many_words(function):
    with pytest.raises(HarnessError, match="limit of 500,000 words"):
        function("go " * (limits.UTTERANCE_WORDS + 1), "go")


def test_a_list_implies_its_measure():
    score = harness.score("take metformin", "take met for", keywords=["metformin"])
    assert score.measures == {"keyword_recall": 0, "keyword_precision": None}
    assert harness.score("acme corp", "acme co", equivalences={"acme co": "acme corp"}).wer == 0


def test_rounding_never_fakes_perfection():
    assert list(map(percent, [0, 1e-7, 0.9999999, 1, 1.0000001, None])) == [
        *("0.00%", "<0.01%", "99.99%", "100.00%", "100.01%", "undefined")
    ]


def test_scoring_loads_no_heavy_library(here):
    (here / "said.txt").write_text("go home", "utf-8")
    (here / "heard.txt").write_text("go on", "utf-8")
    code = (
        "import harness, harness.cli, sys; harness.score('a', 'b'); "
        "harness.cli.app(standalone_mode=False); print(*sys.modules)"
    )
    command = [sys.executable, "-c", code, "score", "said.txt", "heard.txt", "--measure", "cer"]
    printed = subprocess.check_output(command, text=True).split()
    assert {"50.00%", "rapidfuzz"} <= set(printed)
    assert {"numpy", "sqlalchemy", "alembic", "jinja2", "pydantic"}.isdisjoint(printed)


@pytest.mark.parametrize("name", ["short", "long"])
def test_earnings_counts_are_exact(data, cli, name):
    folder = data / "earnings21"
    with (folder / "expected.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["set"] == name]
    keys = "reference_words", "substitutions", "deletions", "insertions"
    reference = folder / name / "reference.jsonl.gz"
    outputs = [folder / name / f"{row['system']}.jsonl.gz" for row in rows]
    scores = cli("score --json --normalizer none", reference, *outputs).data
    assert len(scores) == 5
    assert [[each[k] for k in keys] for each in scores] == [[int(r[k]) for k in keys] for r in rows]

    cli("testset add set --normalizer none", reference)
    stored = cli("run add model --testset set --json", outputs[0]).data
    aligned = harness.alignments(reference, outputs[0], normalizer="none")
    operations = "".join(each.operations for each in aligned)
    assert [stored[k] for k in keys] == [int(rows[0][k]) for k in keys]
    assert list(map(operations.count, "SDI")) == [stored[k] for k in keys[1:]]
