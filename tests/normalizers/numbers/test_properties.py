"""What holds for every text, tried on random texts made of each table's own words."""

import random
from hashlib import sha256

import pytest

from harness.normalizers import get_normalizer
from harness.normalizers.languages import get_language

# By language and revision. Add a row for a new revision; never edit a released one.
DIGESTS = {
    ("ar", 1): "",
    ("de", 1): "",
    ("es", 1): "",
    ("fr", 1): "",
    ("hi", 1): "",
    ("it", 1): "",
    ("ja", 1): "",
    ("ko", 1): "",
    ("nl", 1): "",
    ("pt", 1): "",
    ("ru", 1): "",
    ("sv", 1): "",
    ("vi", 1): "",
    ("zh", 1): "",
}
CODES = sorted({code for code, _ in DIGESTS})
WRITTEN = "0 1 2 3 05 12 20 45 100 250 1990 -4 1,5 2.25 1.000 7:30 9:00 1/2 3.10.2024 $ € % x Wort"
GAPS = [" "] * 12 + [", ", ". ", "-"]


def texts(code, count, seed=0):
    numbers, chance = get_language(code).numbers, random.Random(seed)
    triggers = sorted(word for word in numbers.triggers if word in numbers.known)
    sources = [sorted(numbers.known), triggers, WRITTEN.split()]
    gaps = GAPS + [""] * 20 * (get_language(code).token == "character")
    for _ in range(count):
        words = (chance.choice(chance.choice(sources)) for _ in range(chance.randint(1, 7)))
        yield "".join(word + chance.choice(gaps) for word in words).rstrip(" -")


@pytest.mark.parametrize("code", CODES)
def test_normalizing_twice_equals_once(code):
    words = get_normalizer("standard", code).words
    for text in texts(code, 1000):
        assert words(" ".join(words(text))) == words(text), text


@pytest.mark.parametrize("code", CODES)
def test_reading_only_the_passages_equals_reading_all(code):
    words = get_normalizer("standard", code).words
    for text in texts(code, 1000):
        assert words(text) == words(text, []), text


def test_spaces_between_korean_syllables_never_matter():
    words, chance = get_normalizer("standard", "ko").words, random.Random(0)
    for _ in range(1000):
        syllables = chance.choices("일이삼육십백천만억원명시반월째첫번가는사람", k=8)
        assert words("".join(syllables)) == words(" ".join(syllables))


@pytest.mark.parametrize("code", CODES)
def test_no_table_has_a_word_that_the_shared_rules_would_have_changed(code):
    words = get_normalizer("standard", "fi").words
    assert [word for word in get_language(code).numbers.known if words(word) != [word]] == []


@pytest.mark.parametrize("code", CODES)
def test_numbers_of_any_length_are_read(code):
    words = get_normalizer("standard", code).words
    assert words("9" * 5000) == ["9" * 5000]
    assert len(words("7, " * 5000)) == 5000


@pytest.mark.parametrize("code", CODES)
def test_output_is_that_of_its_revision(code):
    language = get_language(code)
    corpus = [*texts(code, 300), *(f"2 {word}" for word in sorted(language.numbers.known))]
    found = map(get_normalizer("standard", code).words, corpus)
    digest = sha256(ascii(list(found)).encode()).hexdigest()[:12]
    row = (code, language.revision)
    assert DIGESTS.get(row) == digest, f"raise the revision, and add {row}: {digest!r}"
