"""Normalizers: text in, the tokens that are scored out. `docs/normalizer.md` gives the rules."""

from harness.normalizers.changes import Change
from harness.normalizers.normalizer import NAMES, Normalizer, get_normalizer
from harness.normalizers.unspaced import is_unspaced, join_words

__all__ = ["NAMES", "Change", "Normalizer", "get_normalizer", "is_unspaced", "join_words"]
