"""Whisper's normalizers, in the package's mode that keeps to OpenAI's rules."""

from importlib.metadata import version
from typing import Any

from harness.normalizers.changes import Log, TextRule, Tokenizer, apply_rules
from harness.transcripts.errors import HarnessError, import_extra

REVISION = 2


def english_normalizer(name: str) -> Any:
    """Return the package's English normalizer. `name` is the one of ours that needs it."""
    module = import_extra("whisper_normalizer.english", "whisper", f"normalizer {name!r}")
    return module.EnglishTextNormalizer(compat="whisper")


def as_tokenizer(name: str, revision: int, rules: list[TextRule]) -> tuple[str, Tokenizer]:
    """Return the whole revision and the tokenizer of rules that use the package."""

    def words(text: str, log: Log = None) -> list[str]:
        try:
            return apply_rules(rules, text, log).split()
        except (AssertionError, ValueError):  # Python converts no more than 4,300 digits
            raise HarnessError(
                f"normalizer {name!r} cannot read the numbers in the text {text[:40]!r}. "
                "Use --normalizer standard."
            ) from None

    return f"{version('whisper-normalizer')}-{revision}", words


def load(language: str) -> tuple[str, Tokenizer]:
    """Return the revision and the tokenizer for a language."""
    if language == "en":
        normalize = english_normalizer("whisper")
    else:
        module = import_extra("whisper_normalizer.basic", "whisper", "normalizer 'whisper'")
        normalize = module.BasicTextNormalizer()

    return as_tokenizer("whisper", REVISION, [("whisper", normalize)])
