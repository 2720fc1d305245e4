"""Whisper's normalizers, in the package's mode that keeps to OpenAI's rules."""

from importlib.metadata import version
from typing import Any

from harness.normalizers.changes import Log, Tokenizer, apply_rules
from harness.transcripts.errors import import_extra

REVISION = 2


def english_normalizer(name: str) -> Any:
    """Return the package's English normalizer. `name` is the one of ours that needs it."""
    module = import_extra("whisper_normalizer.english", "whisper", f"normalizer {name!r}")
    return module.EnglishTextNormalizer(compat="whisper")


def load(language: str) -> tuple[str, Tokenizer]:
    """Return the revision and the tokenizer for a language."""
    if language == "en":
        normalize = english_normalizer("whisper")
    else:
        module = import_extra("whisper_normalizer.basic", "whisper", "normalizer 'whisper'")
        normalize = module.BasicTextNormalizer()

    def words(text: str, log: Log = None) -> list[str]:
        return apply_rules([("whisper", normalize)], text, log).split()

    return f"{version('whisper-normalizer')}-{REVISION}", words
