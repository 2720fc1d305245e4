"""identifier_wer, weighted_wer and compound_wer."""

from functools import cache

import pytest
from hypothesis import given

from tests.measures.runs import make_runs, sentences, sums


@pytest.mark.parametrize(
    ("said", "heard", "options", "errors"),
    [
        ("die Haustür ist zu", "die Haus Tür ist zu", {}, 0),
        ("die Haus Tür ist zu", "die Haustür ist zu", {"normalizer": "none"}, 0),
        ("die Haustür ist zu", "die haustür ist zu", {"normalizer": "none"}, 1),
        ("die E-Mail kam", "die Email kam", {"normalizer": "none"}, 0),
        ("die Haustür ist zu", "das Haus Tor ist zu", {}, 3),
        ("Donau Dampf Schiff und Haustürschloss", "Donaudampfschiff und Haus Tür Schloss", {}, 0),
        ("Haustür Schloss", "Haus Türschloss", {}, 0),
        ("alte Haustür klemmt", "kalte Haus Tür", {}, 2),
        ("Gleis 1 5", "Gleis 15", {"normalizer": "basic"}, 2),
        ("de ziekenhuis opname", "de ziekenhuisopname", {"language": "nl"}, 0),
        ("our cash flow grew", "our cashflow grew", {"language": "en"}, 0),
    ],
)
def test_compounds(said, heard, options, errors):
    options = {"language": "de"} | options
    assert sums("compound_wer", said, heard, **options) == (errors, len(said.split()))


def fewest_with_free_joins(said, heard):
    @cache
    def rest(i, j):
        if i == len(said) or j == len(heard):
            return len(said) - i + len(heard) - j
        free = [
            rest(a, b)
            for a in range(i + 1, len(said) + 1)
            for b in range(j + 1, len(heard) + 1)
            if "".join(said[i:a]) == "".join(heard[j:b])
        ]
        return min([*free, 1 + min(rest(i + 1, j), rest(i, j + 1), rest(i + 1, j + 1))])

    return rest(0, 0)


@given(*[sentences(["ab", "c", "abc", "a", "bc", "x"], max_size=6)] * 2)
def test_compounds_lie_between_an_exhaustive_search_and_wer(said, heard):
    (run,) = make_runs(said, heard, normalizer="none")
    errors, _ = sums("compound_wer", said, heard, normalizer="none")
    fewest = fewest_with_free_joins(said.split(), heard.split())
    assert fewest <= errors <= run.tally.total.errors
    if not run.tally.total.hits:
        assert errors == fewest
