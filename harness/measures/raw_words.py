"""Raw text as words with their capitals and the marks that follow them, in arrays."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
import regex

from harness.align.arrays import Codes, as_texts, code_points
from harness.normalizers import is_unspaced
from harness.normalizers.cache import Cache

MARKS = {
    ".": "。．｡।॥۔։።",
    ",": "，、､،፣",
    "?": "？؟፧",
    "!": "！",
    ":": "：",
    ";": "；؛",
    "…": "",
}
"""Each mark, and what other scripts write for it. A set of marks has bit n for the n-th."""

_BITS = {each: 1 << n for n, mark in enumerate(MARKS) for each in mark + MARKS[mark]}
_ABBREVIATIONS = frozenset(("mr", "mrs", "ms", "dr", "prof", "vs"))

_LETTER = r"[\p{L}\p{M}\p{N}]"
# Inside "3.5", "1,000", "10:30", "U.S" and "orchard.org", a mark is spelling.
_INNER = r"['’ʼ]|(?<=\d)[.,:](?=\d)|(?<!\p{Ll})\.(?=\p{Lu})|\.(?=\p{Ll})"
_WORD = rf"(?:^\.(?=\d))?{_LETTER}+(?:(?:{_INNER}){_LETTER}+)*"
_WORD_AND_MARKS = regex.compile(rf"({_WORD}|^)([^\p{{L}}\p{{M}}\p{{N}}]*)")
_BEFORE_HAN = re.compile("(?=[ぁ-ゖァ-ヺ一-鿿])")


class RawWords(NamedTuple):
    """The words of many texts, one text after the other."""

    keys: list[str]
    """Each text without case and marks, with one code point for each word."""
    capitals: Codes
    """Equal where the same letters are capitals, and -1 for a word without such letters."""
    marks: Codes


def read(*sides: list[str]) -> tuple[list[RawWords], list[str]]:
    """Return the words of each side, and the word that each code point of the keys stands for."""
    symbols: dict[tuple[str, int], str] = defaultdict(map(chr, count()).__next__)
    known = Cache[str, str](lambda chunk: "".join(map(symbols.__getitem__, _words(chunk))))
    encoded = [["".join(map(known.__getitem__, _chunks(text))) for text in side] for side in sides]
    keys: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    styles: dict[bytes | None, int] = defaultdict(count().__next__, {None: -1})
    described = ((*_key_and_capitals(written), marks) for written, marks in symbols)
    table = np.array([(keys[k], styles[c], marks) for k, c, marks in described], np.int64)
    columns = table.reshape(-1, 3).T
    return [_side(*each, columns) for each in zip(sides, encoded, strict=True)], list(keys)


def _side(texts: list[str], encoded: list[str], table: Codes) -> RawWords:
    keys, capitals, marks = table.take(code_points(encoded), axis=1)
    rows = np.repeat(np.arange(len(texts)), list(map(len, encoded)))
    words, loose = np.flatnonzero(keys), np.flatnonzero(keys == 0)
    # Marks that stand apart, as in French, go to the word before them.
    loose = loose[loose > words.min(initial=len(keys))]
    owners = words[np.searchsorted(words, loose) - 1]
    np.bitwise_or.at(marks, owners, marks[loose] * (rows[owners] == rows[loose]))
    marks, lengths = marks[words], np.bincount(rows[words], minlength=len(texts))
    # The dot of an abbreviation is a full stop as well where it ends the text.
    dotted = np.array([text.rstrip().endswith(".") for text in texts], bool)
    last = lengths.cumsum()[dotted & (lengths > 0)] - 1
    marks[last[marks[last] == 0]] = _BITS["."]
    return RawWords(as_texts(keys[words], lengths), capitals[words], marks)


def _chunks(text: str) -> list[str]:
    """Return pieces that recur, which a whole Chinese sentence would not."""
    return (text if text.isascii() else _BEFORE_HAN.sub(" ", text)).split()


@lru_cache(maxsize=2**16)
def _words(chunk: str) -> list[tuple[str, int]]:
    """Return the words of a text without spaces, with their marks. Marks at its start follow ""."""
    if chunk.isascii() and chunk.isalpha():
        return [(chunk, 0)]
    words = []
    for written, after in _WORD_AND_MARKS.findall(unicodedata.normalize("NFC", chunk)):
        if after.startswith(".") and not after.startswith("...") and _is_abbreviation(written):
            after = after[1:]
        if not written.isascii():
            *first, written = "".join(map(_spaced, written)).split()
            words += [(word, 0) for word in first]
        words.append((written, _marks(after)))
    return words


def _is_abbreviation(word: str) -> bool:
    dotted = "." in word and all(len(part) == 1 and part.isalpha() for part in word.split("."))
    return dotted or word.lower() in _ABBREVIATIONS


@lru_cache(maxsize=2**14)
def _spaced(character: str) -> str:
    return f" {character} " if is_unspaced(character) else character


@lru_cache(maxsize=2**16)
def _key_and_capitals(written: str) -> tuple[str, bytes | None]:
    key = written.replace("İ", "i").replace("ı", "i").casefold().replace("’", "'").replace("ʼ", "'")
    return key, None if key == key.upper() else bytes(map(str.isupper, written)).rstrip(b"\0")


@lru_cache(maxsize=2**10)
def _marks(text: str) -> int:
    return sum({_BITS.get(each, 0) for each in re.sub(r"\.{2,}", "…", text)})
