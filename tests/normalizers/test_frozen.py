"""Output must not change without a new revision, or old and new scores would be compared."""

from hashlib import sha256
from importlib.resources import files

import pytest

from harness.normalizers import get_normalizer

# Add a row for each new revision. Never edit one that has been released.
DIGESTS = {
    ("none", "1"): "6c30e38694cc",
    ("basic", "1"): "966559e22953",
    ("standard", "1"): "12fb5d45aa1f",
    ("verbatim", "1"): "fb810c2b3b25",
    ("basic", "2"): "966559e22953",
    ("standard", "2"): "40c7e5174d70",
    ("verbatim", "2"): "0040d1bd2d1d",
}


def table_rows(names):
    """Every word of the tables is in the corpus, so that an edit to them shows too."""
    for name in names:
        text = (files("harness.normalizers.tables") / f"{name}.txt").read_text(encoding="utf-8")
        yield from (word for line in text.split("\n") if line[:1] != "#" for word in line.split())


@pytest.mark.parametrize("name", ["none", "basic", "standard", "verbatim"])
def test_output_is_that_of_its_revision(own_pairs, name):
    frozen = own_pairs["pairs-1.tsv"] + own_pairs["pairs-2.tsv"]
    corpus = [(pair.language, text) for pair in frozen for text in (pair.a, pair.b)]
    if name in ("standard", "verbatim"):
        tables = ["english", "grammar", "languages", "numbers", "spelling", "tags"]
        corpus += [("en", word) for word in table_rows(tables)]
    output = [get_normalizer(name, language).words(text) for language, text in corpus]
    digest = sha256(ascii(output).encode()).hexdigest()[:12]
    assert DIGESTS.get((name, get_normalizer(name).revision)) == digest, (
        f"{name} has changed: raise its number in REVISIONS and add {digest} to DIGESTS"
    )
