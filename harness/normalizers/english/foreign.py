"""Tell English from text in another language, which English rules would damage."""

import unicodedata
from itertools import islice

from harness.normalizers.cache import compiled, translation
from harness.normalizers.changes import Log, record
from harness.normalizers.tables import mapping, word_set

WORDS = word_set("languages", "not english")

_ENGLISH = word_set("languages", "only english")
_LOANS = word_set("english", "loans")
_KEEP_ACCENTS = word_set("english", "keep accents")
_PLAIN_LETTERS = mapping("english", "plain letters")
_OTHER_LETTER = "[α-ωа-яא-תا-غف-يक-हক-নก-ฮぁ-ゖァ-ヺ一-鿿가-힣]"
"""Letters of the most used scripts: a shortcut need not be complete."""


def in_other_script(text: str) -> bool:
    """Whether a text is mostly in another script. It saves reading such a text twice."""
    mostly = 2 * len(text.encode("ascii", "ignore")) - text.count(" ") < len(text)
    return mostly and compiled(_OTHER_LETTER).search(text) is not None


def is_sign(word: str) -> bool:
    """Whether a word that is listed, or not ASCII, speaks for another language."""
    foreign_letter = any(letter.isalpha() and not letter.isascii() for letter in word)
    return word in WORDS or (foreign_letter and word.removesuffix("'s") not in _LOANS)


def _is_english(word: str) -> bool:
    inflected = len(word) > 5 and word.endswith(("ed", "ly")) and word.isascii()
    return inflected or word in _ENGLISH


def outweighs(signs: int, text: str) -> bool:
    """Whether there are more signs of another language than common English words."""
    words = (word[0].lower() for word in compiled(r"[^\W\d_]+").finditer(text))
    return len(list(islice(filter(_is_english, words), signs))) < signs


def _base_letter(character: str) -> str:
    base = unicodedata.normalize("NFD", character)[0]
    return _PLAIN_LETTERS.get(base, base if base.isascii() and base.isalpha() else character)


_base_letters = translation(_base_letter)


def without_accents(word: str, log: Log) -> str:
    plain = _base_letters(word)
    if word in _KEEP_ACCENTS or not plain.isascii():
        return word
    record(log, "accent", word, plain)
    return plain
