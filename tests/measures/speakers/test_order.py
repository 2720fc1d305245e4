"""The headline rate gives a perfect output 0, and an imperfect one about its own errors."""

import random

import pytest
from rapidfuzz.distance import Levenshtein

from harness.normalizers import get_normalizer
from harness.scoring.speakers.order import best_order
from harness.scoring.speakers.segments import by_speaker, text_of
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Segment
from tests.measures.speakers.meetings import conversation


def errors(reference, output, words=str.split):
    return Levenshtein.distance(*(words(text_of(s)) for s in best_order(reference, output, words)))


@pytest.mark.parametrize("normalizer", ["none", "standard"])
def test_a_perfect_output_has_no_errors_however_it_is_cut(normalizer):
    words = get_normalizer(normalizer, "en").words
    for seed in range(15):
        said, spoken = conversation(seed)
        by_end = [s._replace(speaker=None, start=None) for s in sorted(said, key=lambda s: s.end)]
        one_each = [Segment(text_of(own), 0, 999, f"{n}2") for n, own in by_speaker(said).items()]
        for output in [Segment(" ".join(spoken))], by_end, one_each:
            assert errors(said, output, words) == 0


def test_errors_are_about_those_against_the_true_order():
    found = true = 0
    for seed in range(15):
        rng, (said, spoken) = random.Random(seed), conversation(seed)
        heard = [w if rng.random() > 0.1 else "wrong" for w in spoken if rng.random() > 0.05]
        found += errors(said, [Segment(" ".join(heard))])
        true += Levenshtein.distance(spoken, heard)
    assert 0.95 * true <= found <= 1.02 * true


def test_every_speakers_words_stay_in_their_order():
    said, spoken = conversation(0)
    ordered, _ = best_order(said, [Segment(" ".join(spoken[::-1]))], str.split)
    for speaker, own in by_speaker(said).items():
        assert text_of(by_speaker(ordered)[speaker]) == text_of(own)


def test_turns_that_do_not_overlap_may_not_change_places():
    said = [Segment("a b", 0, 2, "A"), Segment("c d", 1, 3, "B"), Segment("e f", 10, 12, "C")]
    assert errors(said, [Segment("c a d b e f")]) == 0
    assert errors(said, [Segment("e f c a d b")]) == 4
    assert errors(said, [Segment("b a c d e f")]) == 2


def test_the_work_does_not_depend_on_how_many_speakers_take_turns():
    said = [Segment(f"a{n} b{n}", n, n + 1.5, f"s{n}") for n in range(500)]
    spoken = ["a0", *(word for n in range(499) for word in (f"a{n + 1}", f"b{n}")), "wrong"]
    assert errors(said, [Segment(" ".join(spoken))]) == 1
    with pytest.raises(HarnessError, match="more speakers talk at once than the limit of 100"):
        errors([s._replace(end=999) for s in said], [Segment(" ".join(spoken))])


def test_a_reference_with_one_segment_for_each_of_thirty_speakers():
    rng, vocabulary = random.Random(0), [f"w{n}" for n in range(40)]
    turns = [
        Segment(" ".join(rng.choices(vocabulary, k=12)), speaker=f"s{rng.randrange(30)}")
        for _ in range(300)
    ]
    said = [Segment(text_of(own), 0, 999, name) for name, own in by_speaker(turns).items()]
    assert errors(said, [Segment(text_of(turns))]) == 0


def test_a_cut_within_a_number_that_the_output_writes_in_digits():
    said = [Segment("um pay twenty five dollars", 0, 4, "A"), Segment("yes", 1, 2, "B")]
    words = get_normalizer("standard", "en").words
    for heard in "pay $25 yes", "Pay yes $25.", "yes pay 25 dollars":
        assert errors(said, [Segment(heard)], words) == 0


def test_the_outputs_names_for_long_segments_do_not_count():
    said, _ = conversation(0, "AB")
    heard = [Segment(text_of(own), 0, 999, "x") for own in by_speaker(said).values()]
    assert errors(said, heard[::-1]) == 0


def test_characters_interleave_in_a_script_without_spaces():
    said = [Segment("今天天气很好", 0, 3, "A"), Segment("对啊", 1, 2, "B")]
    words = get_normalizer("standard", "zh").words
    assert errors(said, [Segment("今天对天气啊很好")], words) == 0
