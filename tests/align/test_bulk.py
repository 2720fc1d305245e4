import random
import sys

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st

import harness
from harness.align import bulk
from harness.scoring import rates

WORDS = st.builds(
    str.__add__,
    st.sampled_from(["", "1234567", "12345678", "x" * 15, "я" * 16, "y" * 70]),
    st.text("ab\0é好\ud800", max_size=3),
)


@given(st.lists(st.lists(WORDS, max_size=6).map(" ".join), max_size=6))
def test_words_get_the_same_code_point_exactly_if_they_are_equal(texts):
    encoded = bulk.encode_words(texts)
    assert list(map(len, encoded)) == [len(text.split()) for text in texts]
    words, codes = " ".join(texts).split(), "".join(encoded)
    assert len(set(words)) == len(set(codes)) == len(set(zip(words, codes, strict=True)))


def test_more_words_than_the_table_has_slots():
    [encoded] = bulk.encode_words([" ".join(f"word{n}" for n in range(100_000))])
    assert len(set(encoded)) == 100_000


def test_all_white_space_is_known():
    spaces = {each for each in map(chr, range(sys.maxunicode + 1)) if each.isspace()}
    assert set(rates._OTHER_SPACES) == spaces - {" "}


@pytest.mark.parametrize("space", [" ", "  ", "\n", "\xa0"])
@pytest.mark.parametrize(("rows", "words"), [(300, 12), (5, 2500)])
def test_large_inputs_get_jiwers_rates(monkeypatch, rows, words, space):
    monkeypatch.setattr(rates, "TASK_CHARACTERS", 500)
    rng = random.Random(rows)
    vocabulary = [*"abc", "international", "internationally", "привет"]
    said = [rng.choices(vocabulary, k=words) for _ in range(rows)]
    heard = [[rng.choice([w, w, w, "b"]) for w in text if rng.random() < 0.9] for text in said]
    heard[0] = []
    clean = [list(map(" ".join, side)) for side in (said, heard)]
    given = clean[0], [space.join(text) + space * (n == 2) for n, text in enumerate(heard)]
    assert harness.wer(*given, "en", "none") == jiwer.wer(*clean)
    assert harness.cer(*given, "en", "none") == jiwer.cer(*clean)
