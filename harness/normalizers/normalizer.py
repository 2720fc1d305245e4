"""The normalizers by name, with their revisions and signatures."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module

from harness.normalizers.changes import TextChange, Tokenizer
from harness.normalizers.characters import form_and_case, punctuation
from harness.normalizers.chunks import by_chunk
from harness.normalizers.equivalences import Equivalences
from harness.normalizers.language import canonical_language, primary_language
from harness.normalizers.languages import get_language
from harness.normalizers.tables import LANGUAGES
from harness.normalizers.tags import count_tags
from harness.normalizers.unspaced import mostly_unspaced
from harness.transcripts.errors import unknown

NAMES = ("none", "basic", "standard", "verbatim", "whisper")

REVISIONS = {"none": 1, "basic": 2, "standard": 2, "verbatim": 2}
"""Of the rules that all languages share. Raise one whenever its output changes for any text:
stored scores are then computed anew."""


@dataclass(frozen=True)
class Normalizer:
    name: str
    revision: str
    language: str
    words: Callable[[str], list[str]]
    """The tokens to score. None holds white space."""
    _rules: Tokenizer
    _equivalences_digest: str = ""

    def token(self, reference_texts: Iterable[str]) -> str:
        """Return what a token is in these references: "word" or "character"."""
        if self.name in ("none", "whisper"):  # they split at white space in any script
            return "word"
        if self.name == "basic":
            unspaced = primary_language(self.language) in LANGUAGES.word_set("unspaced")
        else:
            unspaced = get_language(self.language).token == "character"
        return "character" if unspaced or mostly_unspaced(reference_texts) else "word"

    def signature(self, token: str) -> str:
        """Return a line that names all that shaped the tokens. Only equal ones compare."""
        signature = f"{self.name}:{self.revision}|lang:{self.language}|unit:{token}"
        digest = self._equivalences_digest
        return f"{signature}|equivalences:{digest}" if digest else signature

    def explain(self, text: str) -> list[TextChange]:
        """Return which rule changed what, in the order in which the rules ran."""
        log: list[TextChange] = []
        self._rules(text, log)
        return log

    def dropped(self, text: str) -> int:
        """Return how many fillers and non-speech tags of a text are left out of its tokens."""
        if self.name not in ("standard", "verbatim"):
            return 0
        language = get_language(self.language)
        kept = _built_in("verbatim", language.code)[1](text) if self.name == "standard" else []
        return count_tags(text) + sum(map(language.fillers.__contains__, kept))


@lru_cache(256)
def _built_in(name: str, code: str) -> tuple[str, Tokenizer]:
    """Return a normalizer's revision and tokenizer for a language, loading only what it needs."""
    if name not in REVISIONS:
        published: tuple[str, Tokenizer] = import_module(f"{__package__}.{name}").load(code)
        return published
    if name == "none":
        return str(REVISIONS[name]), lambda text, log=None: text.split()
    if name == "basic":
        rewrite = by_chunk([*form_and_case(code), ("punctuation", punctuation)], split_han=True)
        return str(REVISIONS[name]), lambda text, log=None: rewrite(text, log).split()
    language = get_language(code)
    return str(REVISIONS[name] + language.revision), language.tokenizer(name == "verbatim")


@lru_cache(64)
def get_normalizer(
    name: str = "standard",
    language: str = "en",
    equivalences: str = "",
    source: str = "equivalences",
) -> Normalizer:
    """Return a normalizer. `equivalences` is the text of a file, which `source` names."""
    if name not in NAMES:
        raise unknown("normalizer", name, NAMES)
    language = canonical_language(language)
    revision, rules = _built_in(name, primary_language(language))
    if (own := Equivalences(equivalences, source, rules)).preferred:
        return Normalizer(name, revision, language, own.words, own.words, own.digest)
    return Normalizer(name, revision, language, str.split if name == "none" else rules, rules)
