"""What the review page proposes."""

import random

import pytest

import harness
from harness.diagnosis.proposals import propose
from harness.workflow import score_each


def runs_of(references, *outputs, language="en"):
    named = {f"v{n}": texts for n, texts in enumerate(outputs)}
    return score_each(references, named, {"language": language})


def accepted(runs):
    texts = list(runs[0].references.texts)
    for each in sorted(propose(runs, 10**6)[1], key=lambda each: -each.start):
        texts[each.row] = texts[each.row][: each.start] + each.text + texts[each.row][each.stop :]
    return texts


@pytest.mark.parametrize(
    ("said", "heard", "proposed"),
    [
        ("Um, we met Ann Lea, OK?", "we met Ann Li okay", "Um, we met Ann Li, OK?"),
        ("It costs $20, today.", "it costs $30 today", "It costs $30, today."),
        ("Well, I'm here now.", "well I was here now", "Well, I was here now."),
        ("Send the red box.", "send the box", "Send the box."),
        ("Send the box.", "send the big box", "Send the big box."),
    ],
)
def test_only_the_disputed_words_change(said, heard, proposed):
    assert accepted(runs_of([said], [heard], [heard], [said])) == [proposed]


def test_a_script_without_spaces_gains_none():
    runs = runs_of(["今天天气很好。"], *[["今天空气很好"]] * 3, language="zh")
    assert accepted(runs) == ["今天空气很好。"]


def test_the_most_errors_at_stake_come_first():
    said, heard = ["red cat sat", "blue dog ran", "one"], ["red cow sat", "pink fox hid", "one"]
    total, proposals = propose(runs_of(said, heard, heard, said), 1)
    assert (total, [(each.row, each.errors) for each in proposals]) == (2, [(1, 6)])


@pytest.mark.parametrize("seed", range(10))
def test_accepting_all_of_a_long_recording_gives_what_the_runs_heard(seed):
    rng = random.Random(seed)
    words = ["I'm", "Red,", "green.", "can't", "$20", "um", "well-known", "blue", "[noise]", "pink"]
    said = [rng.choice(words) for _ in range(300)]
    heard = " ".join(rng.choice([w] * 20 + ["", "gold", f"{w} lime"]) for w in said)
    runs = runs_of([" ".join(said)], *[[heard]] * 3)
    assert propose(runs, 10**6)[0] > 3
    assert harness.wer(accepted(runs), [heard], "en") == 0
