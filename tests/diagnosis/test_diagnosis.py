import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.comparison.analysis import analyze
from harness.diagnosis import FAILURE_MODES, diagnose_change
from harness.diagnosis.loops import find_loops
from tests.measures.runs import distinct_words, make_runs, sentences

W = distinct_words(40)
TEXT = " ".join(W)
RUSSIAN = "мы сегодня идём в большой старый парк гулять с собакой"


def text(*parts):
    return " ".join(word for part in parts for word in part)


def diagnosis(said, heard, **options):
    return analyze(make_runs(said, heard, **options)[0], diagnose=True).diagnosis


def change(said, baseline, candidate, **options):
    old, new = make_runs(said, baseline, candidate, **options)
    return diagnose_change(
        old, analyze(old, diagnose=True).diagnosis, new, analyze(new, diagnose=True).diagnosis
    )


@pytest.mark.parametrize(
    ("said", "heard", "explained"),
    [
        (TEXT, TEXT, {}),
        ("", "", {}),
        (TEXT, "", {"empty_output": 40}),
        ("", "thanks for watching", {"words_on_silence": 3}),
        ("", "thank you " * 10, {"words_on_silence": 20, "repetition_loop": 0}),
        (TEXT, TEXT + " thank you" * 10, {"repetition_loop": 20}),
        (TEXT, text(W[:20], ["go"] * 30), {"repetition_loop": 30}),
        (TEXT, text(W * 3), {"repetition_loop": 80}),
        ("i think so", "i i i i think so", {}),
        ("no " * 12, "no " * 14, {}),
        (TEXT, text(W[:10], W[25:]), {"dropped_passage": 15}),
        (TEXT, text(W[15:]), {"dropped_passage": 15}),
        (TEXT, text(W[:10], [W[13]], W[22:]), {"dropped_passage": 11}),
        (TEXT, text(W[:10], W[14:]), {}),
        (TEXT, text(W[::2]), {}),
        (TEXT, text(W[:20]), {"truncated_ending": 20}),
        (TEXT, text(W[:20], ["frag"]), {"truncated_ending": 20}),
        (text(W, [W[19]]), text(W[:20]), {"truncated_ending": 21}),
        (TEXT, text(W[:20], W[-2:]), {"dropped_passage": 18}),
        (TEXT, text(W[:38]), {}),
        (text(W[:6]), text(W[:3]), {"truncated_ending": 3}),
        (TEXT, text(W[:5], W[15:30]), {"dropped_passage": 10, "truncated_ending": 10}),
        (TEXT, RUSSIAN, {"wrong_script": 40}),
        (TEXT, text(W[:15], [RUSSIAN], W[25:]), {"wrong_script": 10}),
        ("我用iPhone给妈妈打电话", "i call mum with my iphone", {"wrong_script": 9}),
        (TEXT, text(W[:15], [RUSSIAN], W[15:]), {"wrong_script": 10}),
        ("мы идём в парк", "мы идём в park", {}),
        ("ありがとう", "有難う", {}),
        ("cafe creme", "café crème brûlée", {}),
        ("42", "сорок два", {}),
        ("สวัสดีครับวันนี้อากาศดีมาก", "สวัสดีครับวันนี้อากาศ", {}),
    ],
)
def test_failure_modes(said, heard, explained):
    failures = diagnosis(said, heard, normalizer="basic").failures
    assert list(failures) == list(FAILURE_MODES)
    assert {name: each.errors for name, each in failures.items() if each.utterances} == explained


def test_a_failure_says_where_and_counts_each_utterance_once():
    heard = [TEXT, text(W[:3], W[11:20], W[30:])]
    dropped = diagnosis([TEXT] * 2, heard).failures["dropped_passage"]
    assert (dropped.utterances, dropped.errors, list(dropped.rows)) == (1, 18, [1])
    assert dropped.examples[0].to_dict() == {
        "id": "u1",
        "errors": 10,
        "position": 20,
        "text": text(W[20:30]),
    }


@given(st.integers(0, 9), st.integers(1, 20), st.integers(4, 9))
def test_a_planted_loop_is_found_exactly(start, size, copies):
    words = W[:start] + W[10 : 10 + size] * copies + W[35:]
    assert list(find_loops(words)) == [range(start, start + size * copies)]


RUNS_OF_WORDS = st.lists(
    st.tuples(st.sampled_from(["x", "y z", "да", "w"]), st.integers(1, 12)), max_size=4
).map(lambda parts: " ".join(f"{word} " * count for word, count in parts))


@given(RUNS_OF_WORDS, RUNS_OF_WORDS)
def test_no_error_is_explained_twice(said, heard):
    result = diagnosis(said, heard, normalizer="none")
    assert 0 <= sum(each.errors for each in result.failures.values()) <= result.errors


def edits_by_row(run):
    return Counter(
        (said, heard, each.row)
        for batch in run.alignments()
        for each in batch
        for operation, said, heard in each.columns()
        if operation != "="
    )


@given(st.lists(st.tuples(*[sentences(["x", "y", "z"], max_size=5)] * 3), min_size=1, max_size=4))
def test_edits_against_plain_counting(rows):
    texts = list(zip(*rows, strict=True))
    old, new = map(edits_by_row, make_runs(*texts, normalizer="none"))
    totals = [Counter(edit[:2] for edit in side.elements()) for side in (old, new)]
    single = diagnosis(texts[0], texts[2], normalizer="none")
    listed = single.substitutions + single.deletions + single.insertions
    assert {(each.reference, each.hypothesis): each.count for each in listed} == totals[1]
    result = change(*texts, normalizer="none")
    for kinds, sign in ((result.grew, 1), (result.shrank, -1)):
        edits = {
            (each.reference, each.hypothesis): each for kind in kinds.values() for each in kind
        }
        before, after = totals[::sign]
        assert {edit: sign * each.delta for edit, each in edits.items()} == after - before
        for edit, each in edits.items():
            assert each.rows
            assert all(sign * (new[(*edit, row)] - old[(*edit, row)]) > 0 for row in each.rows)
    assert result.delta == new.total() - old.total()


def test_a_change_is_explained():
    said = ["take warfarin now", "take warfarin later", TEXT, "good morning", "same here"]
    baseline = ["take warfare now", "take warfarin later", TEXT, "food warning", "same hear"]
    candidate = [
        "take warfare now",
        "take warfare later",
        text(W[:31]),
        "good morning",
        "same hear",
    ]
    result = change(said, baseline, candidate, keywords="Warfarin")
    truncated = result.failures["truncated_ending"]
    assert (result.delta, truncated.delta, truncated.share, result.other) == (8, 9, 9 / 8, -1)
    assert (truncated.baseline_utterances, truncated.candidate_utterances) == (0, 1)
    assert [(u.id, u.delta, u.failures) for u in result.worse] == [
        ("u2", 9, ("truncated_ending",)),
        ("u1", 1, ()),
    ]
    assert [(u.id, u.delta) for u in result.better] == [("u3", -2)]
    data = json.loads(json.dumps(result.to_dict()))
    moved = {"baseline": 1, "candidate": 2, "delta": 1, "examples": ["u1"]}
    assert data["grew"]["substitutions"] == [
        moved | {"reference": "warfarin", "hypothesis": "warfare"}
    ]
    assert data["keywords_worse"] == [
        moved | {"term": "Warfarin", "said": 2, "heard_as": "warfare"}
    ]
    assert data["keywords_better"] == []


def test_lists_are_bounded_and_ties_are_alphabetical():
    said, heard = distinct_words(30), distinct_words(30, "x")
    result = diagnosis(said[::-1], heard[::-1])
    assert [each.reference for each in result.substitutions] == sorted(said)[:10]
    assert [each.id for each in result.worst] == [f"u{n}" for n in range(10)]
