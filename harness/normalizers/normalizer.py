"""The normalizers by name, with their revisions and signatures."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module

from harness.normalizers.changes import TextChange, Tokenizer
from harness.normalizers.characters import form_and_case, punctuation
from harness.normalizers.chunks import by_chunk
from harness.normalizers.drops import Drops
from harness.normalizers.equivalences import Equivalences
from harness.normalizers.language import canonical_language, primary_language
from harness.normalizers.languages import get_language
from harness.normalizers.markup import count_tags, strip_markup, without_markup
from harness.normalizers.tables import LANGUAGES
from harness.normalizers.unspaced import mostly_unspaced
from harness.transcripts.alignment import UNHEARD
from harness.transcripts.errors import unknown

NAMES = ("none", "basic", "standard", "verbatim", "whisper", "leaderboard")

REVISIONS = {"none": 1, "basic": 2, "standard": 3, "verbatim": 3}
"""Of the rules that all languages share. Raise one whenever its output changes for any text:
stored scores are then computed anew."""

_BY_LANGUAGE = ("standard", "verbatim")


@dataclass(frozen=True)
class Normalizer:
    name: str
    revision: str
    language: str
    words: Callable[[str], list[str]]
    """Returns the tokens to score. None holds white space."""
    reference_words: Callable[[str], list[str]]
    """Returns the same tokens, and `UNHEARD` in place of each tag such as <inaudible>."""
    _rules: Tokenizer
    _drops: Drops
    _equivalences_digest: str

    @property
    def merges_compounds(self) -> bool:
        """Whether words that differ between the sides only in their spaces count as right."""
        return self.name == "leaderboard"

    def token(self, reference_texts: Iterable[str]) -> str:
        """Return what a token is in these references: "word" or "character"."""
        if self.name in _BY_LANGUAGE:
            unspaced = get_language(self.language).token == "character"
        elif self.name == "basic":
            unspaced = primary_language(self.language) in LANGUAGES.word_set("unspaced")
        else:  # the others split at white space in any script
            return "word"
        return "character" if unspaced or mostly_unspaced(reference_texts) else "word"

    def signature(self, token: str) -> str:
        """Return a line that names all that shaped the tokens. Only equal ones compare."""
        parts = {self.name: self.revision, "lang": self.language, "unit": token}
        parts |= {"equivalences": self._equivalences_digest, "drop": self._drops.digest}
        return "|".join(f"{key}:{value}" for key, value in parts.items() if value)

    def explain(self, text: str) -> list[TextChange]:
        """Return which rule changed what, in the order in which the rules ran."""
        log: list[TextChange] = []
        self._rules(text, log)
        return log

    def speech(self, text: str) -> str:
        """Return a text with its case and punctuation, but without markup and dropped patterns."""
        text = self._drops.apply(text)
        return strip_markup(text).replace(UNHEARD, " ") if self.name in _BY_LANGUAGE else text

    def dropped(self, text: str) -> int:
        """Return how many fillers and non-speech tags of a text are left out of its tokens."""
        if self.name not in _BY_LANGUAGE:
            return 0
        text = self._drops.apply(text)
        if self.name == "verbatim":
            return count_tags(text)
        kept = get_normalizer("verbatim", self.language).words(text)
        return count_tags(text) + sum(map(get_language(self.language).fillers.__contains__, kept))


@lru_cache(256)
def _built_in(name: str, tag: str) -> tuple[str, Tokenizer]:
    """Return a normalizer's revision and tokenizer for a language, loading only what it needs."""
    if name in _BY_LANGUAGE:
        language = get_language(tag)
        return str(REVISIONS[name] + language.revision), language.tokenizer(name == "verbatim")
    code = primary_language(tag)
    if name == "basic":
        rewrite = by_chunk([*form_and_case(code), ("punctuation", punctuation)])
        return str(REVISIONS[name]), lambda text, log=None: rewrite(text, log).split()
    if name == "none":
        return str(REVISIONS[name]), lambda text, log=None: text.split()
    loaded: tuple[str, Tokenizer] = import_module(f"{__package__}.published.{name}").load(code)
    return loaded


@lru_cache(256)
def get_normalizer(
    name: str = "standard",
    language: str = "en",
    equivalences: str = "",
    source: str = "",
    drop: tuple[str, ...] = (),
) -> Normalizer:
    """Return a normalizer.

    `equivalences` is the text of a file, and `source` its name when the user has just given it.
    `drop` holds regular expressions for text to leave out.
    """
    if name not in NAMES:
        raise unknown("normalizer", name, NAMES)
    language = canonical_language(language)
    revision, rules = _built_in(name, language)
    drops = Drops(drop)

    def on_raw_text(tokenizer: Tokenizer, marks: list[str]) -> Tokenizer:
        return drops.before(without_markup(tokenizer, marks) if name in _BY_LANGUAGE else tokenizer)

    own = Equivalences(equivalences, source, on_raw_text(rules, []))
    rules = own.after(rules)
    explained = on_raw_text(rules, [])
    words = str.split if name == "none" and not (drop or own.digest) else explained
    marked = on_raw_text(rules, [UNHEARD]) if name in _BY_LANGUAGE else words
    return Normalizer(name, revision, language, words, marked, explained, drops, own.digest)
