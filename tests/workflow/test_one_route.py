"""Files and a database give the same decision."""

import random

import pytest

import harness
from harness import HarnessError
from tests.examples import WORDS, texts, write_jsonl


def misheard(rng, text, rate):
    return " ".join(rng.choice(WORDS) if rng.random() < rate else w for w in text.split())


@pytest.mark.parametrize("seed", range(25))
def test_files_and_a_database_give_the_same_decision(here, seed):
    rng = random.Random(seed)
    said = {
        f"u{n}": " ".join(rng.choices(WORDS, k=rng.randint(0, 14)))
        for n in range(rng.randint(8, 60))
    }
    old, new = (
        {key: misheard(rng, text, rate) for key, text in said.items()}
        for rate in (0.2, rng.choice([0.1, 0.2, 0.3]))
    )
    fields = rng.sample(["speaker", "call", "accent"], rng.randint(0, 3))
    metadata = {name: [f"v{rng.randrange(7)}" for _ in said] for name in fields}
    settings = {
        "keywords": rng.choice([None, ["red", "navy plum"]]),
        "weights": rng.choice([None, {"teal": 3}]),
        "normalizer": rng.choice([None, "none"]),
    }
    how = {
        "measures": rng.choice([[], ["cer"], ["all"]]),
        "policy": rng.choice([None, {"max_wer": 0.2}, {"measures": {"cer": True}}]),
        "diagnose": rng.random() < 0.5,
    }
    project = harness.Project()
    project.testsets.add("calls", said, metadata, **settings)
    project.runs.add("baseline", old, "calls")
    project.runs.add("candidate", new, "calls")

    stored = project.gate("candidate", "baseline", **how).to_dict()
    given = harness.compare(said, old, new, metadata=metadata, testset="calls", **settings, **how)
    stored["testsets"][0]["version"] = None
    assert given.to_dict() == stored


@pytest.mark.parametrize("function", [harness.wer, harness.cer, harness.score, harness.alignments])
def test_the_name_of_a_file_is_not_scored_as_words(here, function):
    write_jsonl("ref.jsonl", texts([0]))
    for sides in (("ref.jsonl", "red"), ("red", "ref.jsonl"), (str(here), "red")):
        with pytest.raises(HarnessError, match=r"Path\("):
            function(*sides)


def test_a_word_may_name_a_folder_by_chance(here):
    (here / "data").mkdir()
    assert (
        harness.wer("data", "date") == harness.wer("absent.jsonl", "date", normalizer="none") == 1
    )


def test_a_stated_language_is_kept_and_an_unstated_one_is_decided_once():
    assert harness.wer("François owes $20", "François owes twenty dollars", "en") == 0
    said = ["Das ist nicht die Frage, und wir wissen es.", "Er singt gut."]
    score = harness.score(said, [said[0], "singt gut"])
    assert (score.errors, "lang:de" in score.signature) == (1, True)
