"""Changes that embeddings underrate: of a negation, a number or a name."""

import re
import unicodedata
from collections.abc import Callable
from itertools import groupby, pairwise

import regex
from rapidfuzz.distance import Prefix

from harness.measures.meaning.passages import Passage
from harness.normalizers import get_normalizer

# French "ne" is left out: speakers drop it without changing the meaning.
_NEGATING_WORDS = {
    "ar": "و?(?:لا|لم|لن|ليس|ليست|غير|بدون|دون)",
    "de": "nicht|nichts|nie|niemals|niemand|nein|kein(?:e[mnrs]?)?|ohne|weder",
    "en": r"no|not|never|none|nor|neither|nothing|nobody|nowhere|without|cannot|\w+n't",
    "es": "no|nunca|jamás|nada|nadie|ni|sin|tampoco|ningún|ningun[oa]",
    "fr": "pas|non|jamais|rien|aucune?|ni|sans",
    "hi": "नहीं|न|मत|बिना",
    "it": "non|no|mai|niente|nulla|nessun[oa]?|né|senza",
    "ko": "안|못",
    "nl": "niet|niets|nooit|niemand|nee|geen|zonder|noch",
    "pl": "nie|nigdy|nic|nikt|bez|ani",
    "pt": "não|nunca|jamais|nada|ninguém|nem|sem|nenhuma?",
    "ru": "не|нет|ни|никогда|ничего|никто|без|нельзя",
    "sv": "inte|ej|nej|aldrig|ingen|inget|inga|ingenting|utan",
    "tr": "değil|yok|hayır|hiç|asla",
    "vi": "không|chưa|chẳng|đừng",
}
_NEGATING_PARTS = {
    "ja": "ない|なかっ|ません|不|無|非|未",
    "ko": "않|없|아니",
    "zh": "[不没沒无無非未别別]",
}
_NEGATING_PREFIXES = "un", "in", "im", "il", "ir", "ab", "dis", "non", "не"
_NEGATIONS = {
    language: regex.compile(
        rf"\b(?:{_NEGATING_WORDS.get(language, '(?!)')})\b|{_NEGATING_PARTS.get(language, '(?!)')}"
    )
    for language in _NEGATING_WORDS | _NEGATING_PARTS
}
_INFLECTING_NAMES = frozenset(("cs", "de", "el", "fi", "hr", "hu", "pl", "ru", "sk", "tr", "uk"))
_RARE_PIECES = 3

_NUMBER = re.compile(r"-?\d+(?:[.,:/]\d+)*|\b(?:minus|half|once|twice|double|triple)\b")
_PLURAL = re.compile(r"(?<=[^\W\d]{3})(?<!minu)s\b")
_ENDING = re.compile(r"(?<=....)(?:ed|es|ing)$|s$")
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_CAPITALIZED = regex.compile(r"(?<![\p{L}\p{M}])\p{Lu}[\p{L}\p{M}]+")
_CAPITALIZED_WITHIN = regex.compile(
    r"(?<=[\p{L}\p{N},] +|\b(?:Mr|Mrs|Ms|Dr)\. )\p{Lu}[\p{L}\p{M}]+"
)
_NO_LETTER = regex.compile(r"[^\p{L}\p{M}\p{N}]|[\u0300-\u036f]")


def letters(text: str) -> str:
    """Return the text without case, accents, spaces and punctuation, which nobody hears."""
    return _NO_LETTER.sub("", unicodedata.normalize("NFD", text.casefold()))


def name_test(reference: str, pieces: Callable[[str], list[int]]) -> Callable[[str], bool]:
    """Return a test for the names among the words of this raw reference.

    A capital within a sentence marks one. Elsewhere the model's `pieces` tell whether its training
    text had the word mostly with a capital, or hardly at all.
    """

    def is_mostly_capitalized(word: str) -> bool:
        upper, lower = pieces(word.capitalize()), pieces(word.lower())
        return len(upper) < len(lower) or (len(upper) == len(lower) == 1 and upper < lower)

    def is_name(word: str) -> bool:
        return letters(word) in within or (
            letters(word) in capitalized
            and (is_mostly_capitalized(word) or len(pieces(word.lower())) >= _RARE_PIECES)
        )

    if reference.islower() or reference.isupper():
        return is_mostly_capitalized
    within = set(map(letters, _CAPITALIZED_WITHIN.findall(reference)))
    capitalized = set(map(letters, _CAPITALIZED.findall(reference)))
    return is_name


def changed_facts(passage: Passage, language: str, is_name: Callable[[str], bool]) -> list[str]:
    """Return which of "negation", "number" and "name" the output changes."""
    said, heard = (text.casefold().replace("’", "'") for text in passage)
    changes = {
        "negation": _negations(said, heard, language) != _negations(heard, said, language),
        "number": _changes_a_number(passage, language),
        "name": _loses_a_name(said, heard, language, is_name),
    }
    return [kind for kind, changed in changes.items() if changed]


def _negations(text: str, other: str, language: str) -> int:
    """Count the negations, and words such as "unable" where the other side has "able"."""
    unstuttered = " ".join(word for word, _ in groupby(text.split()))
    count = len(_NEGATIONS[language].findall(unstuttered)) if language in _NEGATIONS else 0
    stems = [word for word in _WORD.findall(other) if len(word) > 3]
    negated = {prefix + stem for prefix in _NEGATING_PREFIXES for stem in stems}
    return count + sum(w in negated and w not in letters(other) for w in _WORD.findall(text))


def _changes_a_number(passage: Passage, language: str) -> bool:
    """Tell whether the numbers differ, and by more than a plural such as "thousands"."""
    singular = [_PLURAL.sub("", text) for text in passage]
    return all(_numbers(a, language) != _numbers(b, language) for a, b in (passage, singular))


def _numbers(text: str, language: str) -> list[str]:
    # Whatever the user's normalizer, the standard one knows that "fifteen" is 15.
    return _NUMBER.findall(" ".join(get_normalizer("standard", language).words(text)))


def _loses_a_name(said: str, heard: str, language: str, is_name: Callable[[str], bool]) -> bool:
    if letters(said) == letters(heard):
        return False
    words = list(map(letters, _WORD.findall(heard)))
    forms = [*words, *map("".join, pairwise(words))]
    lost = (word for word in _WORD.findall(said) if len(word) > 1 and letters(word) not in forms)
    return any(
        is_name(word) and not any(_is_form_of(letters(word), form, language) for form in forms)
        for word in lost
    )


def _is_form_of(name: str, word: str, language: str) -> bool:
    """Tell whether the two differ only by an ending of the language's grammar."""
    if language not in _INFLECTING_NAMES:
        return bool({name, _ENDING.sub("", name)} & {word, _ENDING.sub("", word)})
    return Prefix.similarity(name, word) >= max(len(name) - 2, len(word) - 2, 3)
