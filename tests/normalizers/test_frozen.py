"""Output must not change without a new revision, or old and new scores would be compared."""

from hashlib import sha256

import pytest

from harness.normalizers import get_normalizer
from harness.normalizers.languages.en import tables as english
from harness.normalizers.tables import LANGUAGES, TAGS, Tables

# By normalizer, language and revision. Add a row for a new revision; never edit a released one.
DIGESTS = {
    ("basic", "en", "1"): "2a4b4942d0f4",
    ("basic", "en", "2"): "837245b6b6ea",
    ("basic", "tr", "2"): "62ff7ea53e1e",
    ("basic", "und", "2"): "837245b6b6ea",
    ("none", "en", "1"): "53472cbd4b0d",
    ("none", "tr", "1"): "53472cbd4b0d",
    ("none", "und", "1"): "53472cbd4b0d",
    ("standard", "en", "2"): "b31923557c40",
    ("standard", "en", "3"): "56e80ec9869e",
    ("standard", "tr", "2"): "b35d0bf583b7",
    ("standard", "tr", "3"): "01473198eb12",
    ("standard", "und", "2"): "927757a899c4",
    ("standard", "und", "3"): "4d044835c86f",
    ("verbatim", "en", "2"): "3614c96b6cdc",
    ("verbatim", "en", "3"): "90493c356981",
    ("verbatim", "tr", "2"): "b35d0bf583b7",
    ("verbatim", "tr", "3"): "01473198eb12",
    ("verbatim", "und", "2"): "f104ddc162ca",
    ("verbatim", "und", "3"): "89f64afc6bf2",
}
FRAMES = ["{}", '"{}"', "'{}'", "[{}]", "(-{})", '"-{}"', "—{}…"]
MARKUP = [
    "\x1b[32m[0.00s -> 1.50s] Ann Lee: go\n00:00:02 Bob Ray: R&amp;D (0:03)",
    "Ann: go\nBob: on\nAnn: now\nNote: this",
    "Diagnosis: flu\nPlan: rest",
    "Speaker 1\nAgent: go Caller: >> SPEAKER 2: on",
    "language English<asr_text><|en|> <spk:1> the(2) gate;noun %HESITATION l' hôtel",
]
ENGLISH_TABLES = [each for each in vars(english).values() if isinstance(each, Tables)]


def table_words(*tables):
    """Every word of the tables is in the corpus, so that an edit to them shows too."""
    return [word for table in tables for text in table.sections.values() for word in text.split()]


@pytest.mark.parametrize("language", ["en", "tr", "und"])
@pytest.mark.parametrize("name", ["none", "basic", "standard", "verbatim"])
def test_output_is_that_of_its_revision(own_pairs, name, language):
    pairs = own_pairs["pairs-1.tsv"] + own_pairs["pairs-2.tsv"]
    corpus = [pair.b for pair in pairs] + [each.format(p.a) for p in pairs for each in FRAMES]
    corpus += [each.format(amount) for amount in ("8", "$.5", "-8", "-€8") for each in FRAMES]
    if name in ("standard", "verbatim"):
        corpus += MARKUP
        corpus += table_words(TAGS, LANGUAGES)
        corpus += table_words(*ENGLISH_TABLES) if language == "en" else []
        corpus += [f"<{word}>" for word in table_words(TAGS)]
    normalizer = get_normalizer(name, language)
    digest = sha256(ascii(list(map(normalizer.words, corpus))).encode()).hexdigest()[:12]
    row = (name, language, normalizer.revision)
    assert DIGESTS.get(row) == digest, f"raise the revision, and add {row}: {digest!r}"


def test_no_revision_is_without_a_difference_that_the_corpus_shows():
    outputs = [(name, language, digest) for (name, language, _), digest in DIGESTS.items()]
    assert len(set(outputs)) == len(outputs)
