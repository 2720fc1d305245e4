"""Pairs of texts that say the same words, or different ones."""

from itertools import chain, product

import pytest

from harness.normalizers import get_normalizer, likely_language
from harness.normalizers.languages.en.tables import COMPOUND_LISTS, WORD_LISTS
from harness.normalizers.tables import COMMON_WORDS


def misses(pairs, relation, stated=True):
    def equal(pair):
        language = pair.language if stated else likely_language([pair.a])
        words = get_normalizer("standard", language).words
        return words(pair.a) == words(pair.b)

    return [p for p in pairs if p.relation == relation and equal(p) != (relation == "same")]


def test_own_pairs_come_out_right_but_for_the_known_misses(own_pairs, known_misses):
    pairs = list(chain.from_iterable(own_pairs.values()))
    assert {*misses(pairs, "same"), *misses(pairs, "differ")} == set(known_misses)


@pytest.mark.parametrize("stated", [True, False], ids=["language given", "language forgotten"])
@pytest.mark.parametrize("relation", ["same", "differ"])
def test_shared_pairs(shared_pairs, relation, stated):
    assert misses(shared_pairs, relation, stated) == []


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


def test_no_frequent_word_is_dropped():
    words = get_normalizer().words
    frequent = COMMON_WORDS.word_set("en") | WORD_LISTS.word_set("common")
    assert [word for word in frequent if not words(word)] == []


def test_each_listed_compound_is_the_same_in_one_word_and_in_two():
    words = get_normalizer().words
    for section in ("closed", "open"):
        for firsts, lasts in (row.split(" = ") for row in COMPOUND_LISTS.rows(section)):
            for first, last in product(firsts.split(", "), lasts.split()):
                assert words(f"the {first} {last} is") == words(f"the {first}{last} is")
