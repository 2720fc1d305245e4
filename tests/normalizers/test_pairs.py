"""Pairs of texts that say the same words, or different ones."""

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


@pytest.mark.parametrize("language", [None, "en"], ids=["language given", "language forgotten"])
@pytest.mark.parametrize("relation", ["same", "differ"])
def test_shared_pairs(shared_pairs, relation, language):
    assert misses(shared_pairs, relation, language) == []


def test_basic_never_merges_different_words(shared_pairs):
    for pair in shared_pairs:
        words = get_normalizer("basic", pair.language).words
        assert pair.relation == "same" or words(pair.a) != words(pair.b), pair
