import json

from hypothesis import given
from hypothesis import strategies as st

from harness.diagnosis import audit
from harness.scoring import batches
from tests.measures.runs import distinct_words, make_runs


def audited(runs, **options):
    return audit(runs[0].references, runs[0].settings, runs, **options)


def places(said, *outputs, **options):
    disputed = audited(make_runs(said, *outputs, **options)).disputed
    return [(each.id, each.reference, each.heard, len(each.models)) for each in disputed]


def test_most_runs_must_agree_with_each_other():
    said = "we sold red hats today"
    assert places(said, "we sold red cats today", "he told red cats today", said) == [
        ("u0", "hats", "cats", 2)
    ]
    assert places(said, "we sold red cats today", "we sold red bats today", said) == []
    assert places(said, *["we sold red cats today"] * 2, said, said) == []


def test_a_place_has_its_context_and_models():
    said, heard = "our inward solution works", "our in order to do so works"
    result = audited(make_runs(said, heard, said, heard))
    assert json.loads(json.dumps(result.to_dict()))["disputed"] == [
        {
            "id": "u0",
            "position": 1,
            "before": "our",
            "reference": "inward solution",
            "after": "works",
            "heard": "in order to do so",
            "models": ["m0", "m2"],
        }
    ]


def test_likely_and_large_mistakes_come_first():
    said = ["we we go", "the fern rail", "sold hats", "for reasons of state", "a big dog", ""]
    heard = [
        "we go",
        "the fernrail",
        "sold cats",
        "for privacy reasons of state",
        "a small dog",
        "yes",
    ]
    third = [*heard[:4], said[4], heard[5]]
    assert [place[0] for place in places(said, heard, heard, third)] == [
        "u3",
        "u5",
        "u2",
        "u4",
        "u0",
        "u1",
    ]


def test_alternatives_that_a_run_took_are_not_disputed():
    outputs = ["red cats", "red cats", "blue hats"]
    assert places("{ red / blue } hats", *outputs, alternatives=True) == [("u0", "hats", "cats", 2)]


@given(st.sets(st.integers(0, 9)))
def test_planted_mistakes_are_all_found(planted):
    truth = distinct_words(30)
    said = [
        f"x{word}" if n % 3 == 0 and n // 3 in planted else word for n, word in enumerate(truth)
    ]
    outputs = [" ".join([*truth[: 3 * n + 1], "oops", *truth[3 * n + 2 :]]) for n in range(3)]
    found = places(" ".join(said), *outputs, normalizer="none")
    assert sorted(found) == sorted(("u0", said[3 * n], truth[3 * n], 3) for n in planted)


def test_the_limit_and_the_batches_leave_the_counts_alone(monkeypatch):
    runs = make_runs(distinct_words(9), *[distinct_words(9, "x")] * 3)
    result = audited(runs, limit=4)
    assert (result.disputed_places, len(result.disputed)) == (9, 4)
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 30)
    assert audited(runs, limit=4) == result


def test_with_few_runs_it_lists_duplicates_and_empty_references():
    said = ["Yes.", "", "The line is busy.", "yes", "the line is busy", "...", "other", "yes"]
    result = audited(make_runs(said, ["x"] * 8, ["x"] * 8))
    assert "3 runs" in result.note
    assert result.disputed == ()
    assert [(each.text, each.examples) for each in result.duplicates] == [
        ("The line is busy.", ("u2", "u4")),
        ("Yes.", ("u0", "u3", "u7")),
    ]
    assert (result.empty_references, result.empty) == (2, ("u1", "u5"))
