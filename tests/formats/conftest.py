import pytest

import harness
from harness.formats import Source
from harness.pairing import read_references, read_sides


@pytest.fixture
def write(tmp_path):
    """Write text or bytes below a temporary folder, and return the path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    """Read content as references."""
    return lambda name, content, **options: read_references(Source(write(name, content), **options))


@pytest.fixture
def both():
    """Read two paths or sources as `score` does. One alone is both sides."""

    def both(reference, hypothesis=None):
        reference, hypothesis = (
            side if isinstance(side, Source) else Source(side)
            for side in (reference, hypothesis or reference)
        )
        references, [outputs] = read_sides(reference, [hypothesis])
        return references, outputs

    return both


@pytest.fixture
def counts():
    """N, S, D and I of two paths or sources. One alone is both sides."""

    def counts(reference, hypothesis=None, normalizer="none", **options):
        result = harness.score(reference, hypothesis or reference, normalizer=normalizer, **options)
        return result.reference_words, result.substitutions, result.deletions, result.insertions

    return counts
