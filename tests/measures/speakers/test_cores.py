"""The counts of one recording, against definitions that try everything."""

import random
from itertools import accumulate, permutations, product

import pytest
from scipy.optimize import linear_sum_assignment

from harness.normalizers import get_normalizer
from harness.scoring.speakers import combination, tcorc_errors, tcp_errors, timed
from harness.scoring.speakers.assignment import best_pairs
from harness.scoring.speakers.mapping import cp_errors
from harness.scoring.speakers.segments import regroup
from harness.scoring.speakers.turns import speech_time
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Segment, TimedWords
from tests.measures.speakers.meetings import meeting

FOREVER = 1000


def timed_words(segments):
    for s in segments:
        words = s.text.split()
        pace = (s.end - s.start) / sum(map(len, words))
        for word, end in zip(words, accumulate(map(len, words)), strict=True):
            yield word, s.start + pace * (end - len(word)), s.start + pace * end


def distance(reference, output, collar):
    heard = [(word, (start + end) / 2) for word, start, end in timed_words(output)]
    row = list(range(len(heard) + 1))
    for word, start, end in timed_words(reference):
        above, row = row, [row[0] + 1]
        for j, (other, time) in enumerate(heard):
            paired = above[j] + (word != other) if start - collar < time < end + collar else FOREVER
            row.append(min(paired, above[j + 1] + 1, row[j] + 1))
    return row[-1]


def of(segments, speaker):
    return [segment for segment in segments if segment.speaker == speaker]


def best_permutation(reference, output, collar):
    return min(
        sum(
            distance(of(reference, a), of(output, b), collar)
            for a, b in zip("ABC", order, strict=True)
        )
        for order in permutations("xyz")
    )


def test_the_assignment_gains_as_much_as_scipys():
    rng = random.Random(0)
    for _ in range(300):
        width, top = rng.randint(1, 9), rng.choice([1, 3, 10**10])
        gains = [[rng.randint(0, top) for _ in range(width)] for _ in range(rng.randint(1, 9))]
        pairs = best_pairs(gains)
        best = zip(*linear_sum_assignment(gains, maximize=True), strict=True)
        assert sum(gains[i][j] for i, j in pairs) == sum(gains[i][j] for i, j in best)
        assert len({i for i, _ in pairs}) == len({j for _, j in pairs}) == len(pairs)


@pytest.mark.parametrize("block", [2, 96])
def test_cp_and_tcp_errors_are_those_of_the_best_permutation(block, monkeypatch):
    monkeypatch.setattr(timed, "_BLOCK", block)
    for seed in range(100):
        said, heard = meeting(seed, "ABC", 8), meeting(-seed - 1000, "xyz", 8)
        assert cp_errors(said, heard, str.split).errors == best_permutation(said, heard, FOREVER)
        for collar in 0, 1.5:
            found = tcp_errors(said, heard, str.split, collar)
            assert found.errors == best_permutation(said, heard, collar)


def test_tcorc_errors_are_those_of_the_best_combination():
    for seed in range(100):
        said, heard, collar = meeting(seed, "AB", 5), meeting(seed + 1000, "xyz", 6), seed % 3
        best = min(
            sum(
                distance(
                    [s for s, to in zip(said, choice, strict=True) if to == name],
                    of(heard, name),
                    collar,
                )
                for name in "xyz"
            )
            for choice in product("xyz", repeat=len(said))
        )
        assert tcorc_errors(said, heard, str.split, collar)[0] == best


@pytest.mark.parametrize("count", [tcp_errors, tcorc_errors])
class TestTimedMeasures:
    def test_an_empty_side_makes_every_word_an_error(self, count):
        speech, silence = [Segment("a b", 0, 1, "A")], [Segment("", 0, 1, "A")]
        for nothing in [], silence:
            assert count(speech, nothing, str.split, 5)[:2] == (2, 2)
            assert count(nothing, speech, str.split, 5)[:2] == (2, 0)

    def test_a_word_on_the_edge_of_the_collar_is_outside(self, count):
        said = [Segment("a", 0.1, 0.3, "A")]
        assert count(said, [Segment("a", 0.5, 0.7, "x")], str.split, 0.3)[0] == 2
        assert count(said, [Segment("a", 0.5, 0.7, "x")], str.split, 0.301)[0] == 0

    def test_words_keep_their_own_times(self, count):
        said = [Segment("a", 0, 1, "A"), Segment("b", 99, 100, "A")]
        heard = Segment("a b", 0, 100, "x")
        assert count(said, [heard], str.split, 5)[0] == 4
        exact = heard._replace(words=TimedWords(["a", "b"], [0, 99], [1, 100]))
        assert count(said, [exact], str.split, 5)[0] == 0

    def test_a_cut_within_a_number_changes_nothing(self, count):
        said = [Segment("pay twenty five dollars now", 0, 4, "A")]
        heard = [Segment("pay twenty", 0, 2, "x"), Segment("five dollars now", 2, 4, "x")]
        assert count(said, heard, get_normalizer("standard", "en").words, 5)[0] == 0


def test_regrouping_keeps_every_token_in_order():
    rng = random.Random(0)
    for _ in range(300):
        groups = [rng.choices("abc", k=rng.randint(0, 3)) for _ in range(rng.randint(1, 5))]
        tokens = rng.choices("abc", k=rng.randint(0, 9))
        found = regroup(tokens, groups)
        assert len(found) == len(groups)
        assert [token for group in found for token in group] == tokens


def test_speech_time_by_kind():
    said = [Segment("", 0, 10, "A"), Segment("", 8, 20, "B")]
    heard = [Segment("", 0, 13, "x"), Segment("", 13, 21, "y")]
    time = speech_time(said, heard)
    assert [n / 1e6 for n in time[:4]] == [2, 1, 3, 22]
    assert time.mapping == {"A": "x", "B": "y"}
    assert [n / 1e6 for n in speech_time(said, heard, 1, [(12, 99)])[:4]] == [1, 0, 1.5, 10.5]


def test_timed_measures_refuse_what_would_take_too_long(monkeypatch):
    said = [Segment("a " * 100, 0, 5, "A")]
    heard = [Segment("a " * 100, 0, 5, speaker) for speaker in "uvwxyz"]
    with pytest.raises(HarnessError, match="around 0 s, too many output speakers"):
        tcorc_errors(said, heard, str.split, 5)
    monkeypatch.setattr(combination, "MAX_STEPS", 1000)
    with pytest.raises(HarnessError, match="too many output speakers"):
        tcorc_errors(said, heard[:1], str.split, 5)
    monkeypatch.setattr(timed, "MAX_PAIRINGS", 1000)
    with pytest.raises(HarnessError, match="limit of 1,000"):
        tcp_errors(said, heard, str.split, 5)
