"""Decide once which language a whole reference is in, when none is stated."""

import re
from collections import Counter
from collections.abc import Sequence

from harness.normalizers.cache import Cache, compiled
from harness.normalizers.characters import unicode_form
from harness.normalizers.language import UNDETERMINED
from harness.normalizers.tables import COMMON_WORDS
from harness.normalizers.unspaced import is_unspaced

_MOST_TEXTS = 500
_MOST_CHARACTERS = 1500
"""Of each text."""
_PLAIN_SHARE = 0.6
"""The share of the telling words that one language must have."""
_ENGLISH_SENTENCE = re.compile(r" (?:th(?:e[ym]?|at|is|ere)|and|your?|our|with|what|from|it)[ ,.?]")
_MARKS = "\"'“”‘’„«»()[]<>¿¡.,;:!?…-–—।،؟"
_ENGLISH = COMMON_WORDS.word_set("en")
_LETTERS = COMMON_WORDS.mapping("letters")
_LOANS = COMMON_WORDS.word_set("loans")
_NAMED = COMMON_WORDS.word_set("named")
_LISTED: dict[str, list[str]] = {}
"""The other languages that list a word."""
for _code in COMMON_WORDS.sections.keys() - {"named", "letters", "loans", "en"}:
    for _word in COMMON_WORDS.word_set(_code):
        _LISTED.setdefault(_word, []).append(_code)


def _bare(chunk: str) -> str:
    return unicode_form(chunk).strip(_MARKS).lower().removesuffix("'s")


def _languages_of(word: str) -> list[str]:
    """Return the languages that list a word, or else those that have one of its letters."""
    if word in _ENGLISH:
        return ["en"]
    if (listed := _LISTED.get(word)) or word.isascii():
        return listed or []
    found = [code for code, letters in _LETTERS.items() if compiled(f"[{letters}]").search(word)]
    return ["ja"] if "ja" in found else found  # Japanese has Han characters too


def _length(word: str) -> int:
    """Return about how many words a chunk holds."""
    return max(1, sum(map(is_unspaced, word)) // 2)


def _against_english(chunk: str) -> int:
    """Return how strongly a chunk speaks against English; below zero, it speaks for it."""
    word = _bare(chunk)
    if word in _ENGLISH or (len(word) > 5 and word.isascii() and word.endswith(("ed", "ly"))):
        return -100
    if word.isascii() and word not in _LISTED:
        return -word.isalpha()
    is_name = chunk.strip(_MARKS)[:1].isupper() and not chunk.isupper()
    if word in _LISTED:
        return 1 if is_name else 200
    letters = [letter for letter in word if letter.isalpha() and not letter.isascii()]
    if not letters or word in _LOANS:
        return 0
    if not compiled("[a-z]").search(word) or any(map(is_unspaced, letters)):
        return 100 * _length(word)
    return 1 if is_name else 50


_known = Cache(_against_english).__getitem__


def likely_language(texts: Sequence[str]) -> str:
    """Return "en" unless the texts speak against it, then their language if plain, else "und"."""
    # One sentence at a time is the way of loops, which must stay fast.
    if len(texts) == 1:
        text = texts[0][:_MOST_CHARACTERS]
        if text.isascii() and _ENGLISH_SENTENCE.search(text, 0, 200):
            return "en"
    else:
        sample = sorted(texts)[:: 1 + len(texts) // _MOST_TEXTS]  # their order decides nothing
        text = " ".join([each[:_MOST_CHARACTERS] for each in sample])
    chunks = text.split()
    if sum(map(_known, chunks)) <= 0:
        return "en"
    votes: Counter[str] = Counter()
    telling = 0
    for word, count in Counter(map(_bare, chunks)).items():
        if languages := _languages_of(word):
            telling += count * _length(word)
            votes.update(dict.fromkeys(languages, count * _length(word)))
    (best, most), (_, second), *_ = [*votes.most_common(2), ("", 0), ("", 0)]
    is_plain = most > second and most >= _PLAIN_SHARE * telling
    return best if is_plain and best in _NAMED else UNDETERMINED
