"""`standard` and `verbatim` for English."""

from harness.normalizers.english.pipeline import english_words

__all__ = ["english_words"]
