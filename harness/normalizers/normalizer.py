"""The normalizers by name, with their revisions and signatures."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial

from harness.normalizers.changes import Change, Log, record
from harness.normalizers.language import canonical_language, primary_language
from harness.normalizers.tables import word_set
from harness.normalizers.unspaced import mostly_unspaced
from harness.transcripts.errors import import_extra, unknown

NAMES = ("none", "basic", "standard", "verbatim", "whisper")

REVISIONS = {"none": "1", "basic": "2", "standard": "2", "verbatim": "2"}
"""Raise one whenever its output changes for any text: stored scores are then computed anew."""

Rules = Callable[..., list[str]]
"""Takes a text, and optionally a `Log`."""


@dataclass(frozen=True)
class Normalizer:
    name: str
    revision: str
    language: str
    words: Callable[[str], list[str]]
    """The tokens to score. None holds white space."""
    _rules: Rules
    _equivalences_digest: str = ""

    def token(self, reference_texts: Iterable[str]) -> str:
        """What a token is in these references: "word" or "character"."""
        if self.name in ("none", "whisper"):  # they split at white space in any script
            return "word"
        unspaced = primary_language(self.language) in word_set("languages", "unspaced")
        return "character" if unspaced or mostly_unspaced(reference_texts) else "word"

    def signature(self, token: str) -> str:
        """All that shaped the tokens. Scores with different signatures are not comparable."""
        signature = f"{self.name}:{self.revision}|lang:{self.language}|unit:{token}"
        digest = self._equivalences_digest
        return f"{signature}|equivalences:{digest}" if digest else signature

    def explain(self, text: str) -> list[Change]:
        """Which rule changed what, in the order in which the rules ran."""
        log: list[Change] = []
        self._rules(text, log)
        return log


def _whisper(language: str) -> tuple[str, Rules]:
    from importlib.metadata import version

    kind = "English" if language == "en" else "Basic"
    module = import_extra(f"whisper_normalizer.{kind.lower()}", "whisper", "normalizer 'whisper'")
    normalize = getattr(module, f"{kind}TextNormalizer")()

    def words(text: str, log: Log = None) -> list[str]:
        result: str = normalize(text)
        record(log, "whisper", text, result)
        return result.split()

    return version("whisper-normalizer"), words


@lru_cache(16)
def _built_in(name: str, language: str) -> tuple[str, Rules]:
    """A revision and its rules. Each loads its own tables only, to keep start-up short."""
    if name == "whisper":
        return _whisper(language)
    if name == "none":
        return REVISIONS[name], lambda text, log=None: text.split()
    if name != "basic" and language == "en":
        from harness.normalizers.english import english_words

        return REVISIONS[name], english_words(keep_fillers=name == "verbatim")
    from harness.normalizers.general import basic_words, standard_words

    if name == "basic":
        return REVISIONS[name], basic_words(language)
    return REVISIONS[name], standard_words(language, keep_fillers=name == "verbatim")


@lru_cache(64)
def get_normalizer(
    name: str = "standard",
    language: str = "en",
    equivalences: str = "",
    source: str = "equivalences",
) -> Normalizer:
    """`equivalences` is the text of the user's file, and `source` its name for error messages."""
    if name not in NAMES:
        raise unknown("normalizer", name, NAMES)
    language = canonical_language(language)
    revision, rules = _built_in(name, primary_language(language))
    if equivalences:
        from harness.normalizers.equivalences import read_equivalences

        readers = [rules]
        if name in ("standard", "verbatim") and primary_language(language) == "en":
            # "Müller AG" looks foreign on its own, but not within an English sentence.
            readers.insert(0, partial(rules, guess=False))
        own = read_equivalences(equivalences, source, readers)
        if own.preferred:
            words = partial(own.words, rules)
            return Normalizer(name, revision, language, words, words, own.digest)
    return Normalizer(name, revision, language, str.split if name == "none" else rules, rules)
