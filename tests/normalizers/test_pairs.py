"""Pairs of texts that say the same words, or different ones."""

from itertools import chain

import pytest

from harness.normalizers import get_normalizer

# "3 lb" and "£3" are both said "three pounds", and "3g" is written for both 3G and three grams.
TWO_READINGS = {"The parcel is 3 lb.", "The phone only gets 3G."}


def misses(pairs, relation, language=None):
    def equal(pair):
        words = get_normalizer("standard", language or pair.language).words
        return words(pair.a) == words(pair.b)

    return [p for p in pairs if p.relation == relation and equal(p) != (relation == "same")]


@pytest.mark.parametrize("name", ["pairs-1.tsv", "pairs-2.tsv", "pairs-3.tsv", "pairs-4.tsv"])
def test_own_pairs(own_pairs, name):
    pairs = own_pairs[name]
    assert {pair.a for pair in misses(pairs, "differ")} <= TWO_READINGS
    assert len(misses(pairs, "same")) <= 0.1 * sum(pair.relation == "same" for pair in pairs)


@pytest.mark.parametrize("relation", ["same", "differ"])
def test_pairs_that_once_came_out_wrong_and_their_neighbours(own_pairs, relation):
    assert misses(own_pairs["pairs-5.tsv"], relation) == []


@pytest.mark.parametrize("language", [None, "en"], ids=["language given", "language forgotten"])
@pytest.mark.parametrize("relation", ["same", "differ"])
def test_shared_pairs(shared_pairs, relation, language):
    assert misses(shared_pairs, relation, language) == []


TYPOGRAPHY = {
    "quoted": lambda text: f'"{text}"',
    "curly": lambda text: "“" + text.replace("'", "’") + "”",
    "guillemets": lambda text: f"«{text}»",
    "parentheses": lambda text: f"({text})",
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "two spaces": lambda text: text.replace(" ", "  "),
    "wrapped": lambda text: text.replace(" ", "\n"),
    "dashes": lambda text: f"—{text}—",
    "colon": lambda text: f"{text}:",
    "ellipsis": lambda text: f"{text}…",
}


@pytest.mark.parametrize("retype", TYPOGRAPHY.values(), ids=TYPOGRAPHY)
def test_typography_changes_no_word(own_pairs, retype):
    for pair in chain.from_iterable(own_pairs.values()):
        words = get_normalizer("standard", pair.language).words
        assert words(retype(pair.a)) == words(pair.a), pair.a


@pytest.mark.parametrize(
    ("name", "language", "text", "expected"),
    [
        ("standard", "en", "‘Let us begin’, ‘try again’", "let us begin try again"),
        ("standard", "en", "He’s runnin’ late", "he is running late"),
        ("standard", "en", "They ’re sure it does n’t", "they are sure it does not"),
        ("standard", "en", "twenty--five of them", "20 5 of them"),
        ("standard", "en", "[noise]Mm-hmm [ laughter ] (phone rings 2)", "mhm"),
        ("standard", "en", 'a 5"-10" gap', "a 5 10 gap"),
        ("basic", "de", '"-8 Grad"', "-8 grad"),
    ],
)
def test_marks_next_to_words(name, language, text, expected):
    assert get_normalizer(name, language).words(text) == expected.split()


def test_basic_never_merges_different_words(shared_pairs):
    for pair in shared_pairs:
        words = get_normalizer("basic", pair.language).words
        assert pair.relation == "same" or words(pair.a) != words(pair.b), pair
