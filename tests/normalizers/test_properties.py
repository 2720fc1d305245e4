import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.normalizers import cache, get_normalizer
from harness.normalizers.languages.en import stretches

SETUPS = [
    ("basic", "en"),
    ("standard", "en"),
    ("verbatim", "en"),
    ("standard", "de"),
    ("standard", "tr"),
    ("standard", "fa"),
]
TRICKY_WORDS = """
    one two five ten twelve nineteen twenty thirty hundred thousand million oh zero point and a
    half quarter thirds first second double dollars cents percent to of the may june 1 2 0 12 20
    100 2019 007 1.5 0.50 3rd 1/2 $5 $0.42 £3 5% -7 5-10 7:00 6:05 pm o'clock i u s m e o x k g mm
    uh um huh it's he'd john's been st dr No. non re mail per cent negative room is between $ % -
    nineties feet [noise] café i'd one's year's mail's crore ₹2
    all right cause we out break through pain free nationwide ohh uum 5g pounds 20 20
"""
TRICKY_CHARACTERS = "aeimsxI0129 ,.'-/:$%€#@&<>[]()…’é½²ßİıΣё\u0301\u0307\u200dأـَ中ｶﾞำํา่٣，–°"

texts = st.one_of(
    st.text(st.characters()),
    st.text(TRICKY_CHARACTERS, max_size=12),
    st.lists(
        st.tuples(st.sampled_from(TRICKY_WORDS.split()), st.sampled_from([" ", " ", " ", ", "])),
        max_size=8,
    ).map(lambda words: "".join(word + gap for word, gap in words)),
)


@pytest.mark.parametrize(("name", "language"), SETUPS)
@settings(max_examples=400)
@given(text=texts)
def test_twice_equals_once_and_nothing_crashes(name, language, text):
    words = get_normalizer(name, language).words
    once = words(text)
    assert " ".join(once).split() == once
    assert words(" ".join(once)) == once


@pytest.mark.parametrize(("name", "language"), SETUPS[:4])
@settings(max_examples=300)
@given(text=texts)
def test_explaining_gives_the_same_words_as_the_cached_shortcuts(name, language, text):
    normalizer = get_normalizer(name, language)
    log = []
    assert normalizer.words(text, log) == normalizer.words(text)
    assert log == normalizer.explain(text)


@pytest.mark.parametrize(
    "text", ["so,n't", "9/11-", "x's u i'd", "e mail'd", "cap e x", "a dollar's the", "weighs £3"]
)
def test_twice_equals_once_where_one_rule_feeds_another(text):
    words = get_normalizer().words
    assert words(" ".join(words(text))) == words(text)


def test_every_character_is_stable():
    words = get_normalizer().words
    for code in range(0x3400):
        once = words(chr(code))
        assert words(" ".join(once)) == once, hex(code)


def steps_taken(text):
    """Lines of Python run: a measure of time that no other load on the machine can disturb."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    words, previous = get_normalizer().words, sys.gettrace()
    sys.settrace(trace)
    try:
        words(text)
    finally:
        sys.settrace(previous)
    return count


REPEATED = ["one ", "twenty ", "one hundred and ", "million ", "oh ", "point ", "a i ", "$1 ", "1,"]
REPEATED += [
    "5 to the ",
    "it's not ",
    "re ",
    "[noise ",
    "may 1 ",
    "double ",
    "we go with the flow ",
    "<a> ",
    "A: ",
    "n't",
    "1-",
    "中",
]


@pytest.mark.parametrize("piece", REPEATED)
def test_work_is_linear(piece):
    steps_taken(piece * 250)  # fill the caches
    assert steps_taken(piece * 2000) <= 5 * steps_taken(piece * 500)


# Quadratic work inside a pattern or in big integers would keep each of these busy for hours.
@pytest.mark.parametrize("language", ["en", "fi"])
def test_a_million_digits(language):
    digits = "1234567890" * 100_000
    words = get_normalizer("standard", language).words
    assert words(digits) == [digits]
    assert "".join(words(f"${digits}.5-{digits}%")).count(digits) == 2


def test_a_hundred_thousand_number_words():
    assert get_normalizer().words("seven " * 100_000) == ["7" * 100_000]


def test_a_flood_of_combining_marks():
    (word,) = get_normalizer("basic").words("x" + "\u0301\u0316" * 200_000)
    assert len(word) == 400_001


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_full_cache_changes_no_result(own_pairs, monkeypatch, language):
    texts = [pair.a for pair in own_pairs["pairs-1.tsv"]]
    words = get_normalizer("standard", language).words
    remembered = list(map(words, texts))
    monkeypatch.setattr(cache, "MOST_ENTRIES", 3)
    words("Neverseenbefore, 中 unheardof")
    assert list(map(words, texts)) == remembered


def test_caches_are_bounded(monkeypatch):
    monkeypatch.setattr(cache, "MOST_ENTRIES", 10)
    lengths = cache.Cache(len)
    assert [lengths["x" * n] for n in range(1000)] == list(range(1000))
    assert len(lengths) <= 10
    assert "x" * 999 not in lengths


def test_reading_in_stretches_changes_no_word(own_pairs, monkeypatch):
    words = get_normalizer().words
    said = [word for pair in own_pairs["pairs-5.tsv"] for word in pair.b.split()]
    far = "it weighs with about three pounds the with cause we take it with 5g "
    said += (far * 20).split()
    text = " ".join(f"{word} with" if at % 4 == 0 else word for at, word in enumerate(said))
    monkeypatch.setattr(stretches, "STRETCH", len(text))
    whole = words(text)
    monkeypatch.setattr(stretches, "STRETCH", 130)
    assert len(list(stretches.stretches(text))) > 10
    assert words(text) == whole


def test_a_hundred_thousand_networks():
    assert get_normalizer().words("5g " * 100_000) == ["5g"] * 100_000
