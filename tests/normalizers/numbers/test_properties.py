"""What holds for every text, tried on random texts made of each table's own words."""

import random
from functools import cache
from hashlib import sha256

import pytest

from harness.normalizers import get_normalizer
from harness.normalizers.languages import get_language
from harness.normalizers.numbers.written import PAUSES

# By language and revision. Add a row for a new revision; never edit a released one.
DIGESTS = {
    ("ar", 1): "c7753176f072",
    ("de", 1): "72f4e466a99f",
    ("es", 1): "ecc00f7350c0",
    ("fr", 1): "bf45e30197ee",
    ("hi", 1): "7a3f06a7bdaa",
    ("it", 1): "9a3cf9839827",
    ("ja", 1): "cd6a7e52dcec",
    ("ko", 1): "a91252cf614c",
    ("nl", 1): "b00f0c127ac2",
    ("pt", 1): "177723fa5499",
    ("ru", 1): "82229457286c",
    ("sv", 1): "695196120a0b",
    ("vi", 1): "15d3690b9060",
    ("zh", 1): "d22f2964f9c1",
}
CODES = sorted({code for code, _ in DIGESTS})
WRITTEN = """0 1 2 3 05 12 20 45 100 250 1990 -4 1,5 2.25 1.000 7:30 9:00 1/2 3.10.2024 10-15 3.
$ € US$5 % x Wort «Straße» l'été hòa كتابٌ बड़ा"""
GAPS = [" "] * 12 + [", ", ". ", "-", " (", " - ", "'"]


@cache
def phrases(code):
    table = get_language(code).vocabulary.table
    return sorted({phrase.strip("~-") for phrase in table.all_phrases(table.sections())})


@cache
def texts(code):
    language, chance = get_language(code), random.Random(0)
    numbers = language.numbers
    sources = [phrases(code), sorted(numbers.triggers - {*PAUSES}), sorted(numbers.row_words)]
    gaps = GAPS + ([""] * 20 + ["，", "、"]) * (language.token == "character")

    def text():
        words = (chance.choice(chance.choice([*sources, WRITTEN.split()])) for _ in range(7))
        pieces = [word + chance.choice(gaps) for word in words]
        return "".join(pieces[: chance.randint(1, 7)]).rstrip(" -")

    return [text() for _ in range(300)]


# Korean leaves 1 and 2 in digits where it spells others out, so these may meet a sign later.
@pytest.mark.parametrize("code", sorted({*CODES} - {"ko"}))
def test_normalizing_twice_equals_once(code):
    words = get_normalizer("standard", code).words
    for text in texts(code):
        assert words(" ".join(words(text))) == words(text), text


@pytest.mark.parametrize("code", CODES)
def test_the_shortcuts_give_what_all_the_rules_give(code):
    words = get_normalizer("standard", code).words
    for text in texts(code):
        assert words(text) == words(text, []), text


def test_spaces_between_korean_syllables_never_matter():
    words, chance = get_normalizer("standard", "ko").words, random.Random(0)
    for _ in range(300):
        syllables = chance.choices("일이삼육십백천만억원명시반월째첫번열한다섯가는사람", k=8)
        assert words("".join(syllables)) == words(" ".join(syllables))


@pytest.mark.parametrize("code", CODES)
def test_no_table_has_a_word_that_the_shared_rules_would_have_changed(code):
    words = {*" ".join(phrases(code)).split(), *get_language(code).numbers.row_words}
    assert get_normalizer("standard", "sw").words(" x ".join(words))[::2] == list(words)


@pytest.mark.parametrize("code", CODES)
def test_numbers_of_any_length_are_read(code):
    words = get_normalizer("standard", code).words
    assert words("9" * 5000) == ["9" * 5000]
    assert len(words("7, " * 500)) == 500


@pytest.mark.parametrize("code", CODES)
def test_output_is_that_of_its_revision(code):
    corpus = [*texts(code), *(f"2 {phrase}" for phrase in phrases(code))]
    found = list(map(get_normalizer("standard", code).words, corpus))
    table = get_language(code).vocabulary.table
    for region in {variants: region for region, variants in table.rows("regions").items()}.values():
        found += map(get_normalizer("standard", f"{code}-{region}").words, ["1.000 1,000 $5 Q5"])
    digest = sha256(ascii([found, table.rows("regions")]).encode()).hexdigest()[:12]
    row = (code, get_language(code).revision)
    assert DIGESTS.get(row) == digest, f"raise the revision, and add {row}: {digest!r}"
