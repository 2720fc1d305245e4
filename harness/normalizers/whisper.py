"""Whisper's own normalizers, to reproduce published figures."""

from importlib.metadata import version

from harness.normalizers.changes import Log, Tokenizer, record
from harness.transcripts.errors import import_extra


def load(language: str) -> tuple[str, Tokenizer]:
    """Return the revision and the tokenizer for a language."""
    kind = "English" if language == "en" else "Basic"
    module = import_extra(f"whisper_normalizer.{kind.lower()}", "whisper", "normalizer 'whisper'")
    normalize = getattr(module, f"{kind}TextNormalizer")()

    def words(text: str, log: Log = None) -> list[str]:
        result: str = normalize(text)
        record(log, "whisper", text, result)
        return result.split()

    return version("whisper-normalizer"), words
