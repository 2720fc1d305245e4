"""Normalizers: text in, the tokens that are scored out. `docs/normalizer.md` gives the rules."""

from harness.normalizers.changes import TextChange
from harness.normalizers.detection import likely_language
from harness.normalizers.language import canonical_language, primary_language, stated_language
from harness.normalizers.normalizer import NAMES, Normalizer, get_normalizer
from harness.normalizers.unspaced import is_unspaced, join_words

__all__ = [
    "NAMES",
    "Normalizer",
    "TextChange",
    "canonical_language",
    "get_normalizer",
    "is_unspaced",
    "join_words",
    "likely_language",
    "primary_language",
    "stated_language",
]
