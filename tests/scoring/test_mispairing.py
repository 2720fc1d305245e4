import random

import pytest

from harness import HarnessError
from harness.scoring.mispairing import refuse_mispaired
from tests.measures.runs import distinct_words, make_runs, transcripts

WORDS = distinct_words(300)
DIGITS = distinct_words(10, "d")


def texts(count, length=10, words=WORDS, seed=0):
    rng = random.Random(seed)
    return [" ".join(rng.choices(words, k=length)) for _ in range(count)]


def misheard(said, rate=0.1):
    rng = random.Random(1)
    return [" ".join("x" if rng.random() < rate else w for w in text.split()) for text in said]


def check(said, heard, old=None):
    [run] = make_runs(said, heard, normalizer="none")
    refuse_mispaired(run, old and transcripts(old))


def shuffled(items):
    return random.Random(2).sample(items, len(items))


SAID = texts(2000)
HEARD = misheard(SAID)


@pytest.mark.parametrize(
    ("heard", "first"),
    [
        ([*HEARD[1:], ""], 0),
        (["", *HEARD[:-1]], 1),
        ([*HEARD[:1500], *HEARD[1501:], ""], 1500),
        ([*HEARD[:700], *HEARD[701:712], "", *HEARD[712:]], 700),
        ([*HEARD[:900], *HEARD[1400:], *HEARD[900:1400]], 900),
        (shuffled(HEARD), 0),
        ([*HEARD[:300], *shuffled(HEARD[300:400]), *HEARD[400:]], 300),
    ],
)
def test_the_first_misplaced_output_is_named(heard, first):
    with pytest.raises(HarnessError, match=f"'m0' belong to other references.*id 'u{first}'"):
        check(SAID, heard)


@pytest.mark.parametrize(
    "said",
    [
        texts(5),
        texts(200, 1, DIGITS),
        [f"sentence {word} is about the weather" for word in WORDS],
        texts(10, 2000),
    ],
)
def test_a_shift_shows_in_few_short_similar_or_long_texts(said):
    with pytest.raises(HarnessError, match="belong to other references"):
        check(said, [*said[1:], said[0]])


def test_a_shuffle_shows_where_many_speakers_read_the_same_sentences():
    with pytest.raises(HarnessError, match="belong to other references"):
        check(texts(30) * 10, shuffled(texts(30) * 10))


@pytest.mark.parametrize(
    "heard",
    [
        misheard(SAID, 0.8),
        texts(2000, seed=5),
        [""] * 2000,
        [SAID[3]] * 2000,
        [HEARD[9], *HEARD[1:9], HEARD[0], *HEARD[10:]],
    ],
)
def test_a_bad_model_and_one_stray_pair_are_scored(heard):
    assert check(SAID, heard) is None


@pytest.mark.parametrize("count", [12, 40, 500])
@pytest.mark.parametrize("length", [1, 2, 4, 5, 8])
@pytest.mark.parametrize("words", [DIGITS[:2], DIGITS])
def test_guesses_among_short_prompts_are_scored(count, length, words):
    for seed in range(5):
        said, heard = texts(count, length, words, seed), texts(count, length, words, seed + 10)
        assert check(said, heard) is None


def test_a_tiny_vocabulary_proves_nothing():
    assert check(["a a a", "b b b"], ["b b b", "a a a"]) is None


def test_a_model_that_picks_the_wrong_one_of_repeated_commands_is_scored():
    commands = texts(30, 5)
    assert check(commands * 10, random.Random(3).choices(commands, k=300)) is None


def test_outputs_that_fit_the_old_text_are_refused_unless_few():
    new = texts(2000, seed=7)
    with pytest.raises(HarnessError, match="id 'u1000': it fits the earlier text"):
        check([*SAID[:1000], *new[1000:]], HEARD, SAID)
    assert check([*new[:20], *SAID[20:]], HEARD, SAID) is None


def test_numbers_in_a_row_that_are_often_one_off_are_no_shift():
    rng = random.Random(3)
    check([str(n) for n in range(2000)], [str(n + rng.choice([0, 0, 1])) for n in range(2000)])
