"""Punctuation and case, from the raw text.

The raw words are aligned on their own, without case and marks, so that the normalizer's
rewriting has no effect on the result.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

import regex

from harness.align.backtrace import trace_pairs
from harness.align.stretches import stretches
from harness.measures.measure import Breakdown, MarkRow, Meter
from harness.normalizers import is_unspaced
from harness.scoring.run import Run
from harness.transcripts.alignment import Alignment

MARKS = {
    ".": "。．｡।॥۔։።",
    ",": "，、､،፣",
    "?": "？؟፧",
    "!": "！",
    ":": "：",
    ";": "；؛",
    "…": "",
}
"""Each mark, and what other scripts write for it."""

_MARK_OF = {each: mark for mark, others in MARKS.items() for each in mark + others}
_ABBREVIATIONS = frozenset(("mr", "mrs", "ms", "dr", "prof", "vs"))
_KEY = attrgetter("key")

_LETTER = r"[\p{L}\p{M}\p{N}]"
# Inside "3.5", "1,000", "10:30", "U.S" and "orchard.org", a mark is spelling.
_INNER = r"['’ʼ]|(?<=\d)[.,:](?=\d)|(?<!\p{Ll})\.(?=\p{Lu})|\.(?=\p{Ll})"
_WORD = rf"(?:^\.(?=\d))?{_LETTER}+(?:(?:{_INNER}){_LETTER}+)*"
_WORD_AND_MARKS = regex.compile(rf"({_WORD}|^)([^\p{{L}}\p{{M}}\p{{N}}]*)")


class RawWord(NamedTuple):
    key: str
    """What is aligned."""
    written: str
    marks: str
    """Those that follow it, each once."""


def meter(run: Run) -> Meter:
    pairs: Counter[tuple[str, str]] = Counter()

    def speech(row: int, text: str) -> str:
        return run.texts.normalizers[row].speech(text)

    def count(batch: list[Alignment]) -> Iterator[tuple[int, ...]]:
        said = [_words(speech(each.row, each.reference_text)) for each in batch]
        heard = [_words(speech(each.row, each.hypothesis_text)) for each in batch]
        keys = ((map(_KEY, a), map(_KEY, b)) for a, b in zip(said, heard, strict=True))
        for a, b, operations in zip(said, heard, trace_pairs(keys), strict=True):
            yield _count(_paired(a, b, operations), pairs)

    return Meter(count, lambda: _table(pairs))


def _count(
    words: list[tuple[RawWord, RawWord]], pairs: Counter[tuple[str, str]]
) -> tuple[int, ...]:
    correct = in_reference = in_output = wrong_case = cased = 0
    for (key, written, marks), (other_key, other, other_marks) in words:
        if marks or other_marks:
            pairs[marks, other_marks] += 1
            correct += sum(map(other_marks.__contains__, marks))
            in_reference += len(marks)
            in_output += len(other_marks)
        if key == other_key and key != key.upper():
            cased += 1
            wrong_case += written != other and _capitals(written) != _capitals(other)
    return correct, in_reference, in_output, wrong_case, cased


def _capitals(word: str) -> list[int]:
    return [n for n, letter in enumerate(word) if letter.isupper()]


def _table(pairs: Counter[tuple[str, str]]) -> Breakdown:
    rows = (
        MarkRow(
            mark,
            sum(n for (said, heard), n in pairs.items() if mark in said and mark in heard),
            sum(n for (said, _), n in pairs.items() if mark in said),
            sum(n for (_, heard), n in pairs.items() if mark in heard),
        )
        for mark in MARKS
    )
    return tuple(row for row in rows if row.in_reference or row.in_output)


def _paired(
    said: list[RawWord], heard: list[RawWord], operations: str
) -> list[tuple[RawWord, RawWord]]:
    """Return the words that have a partner on the other side. Only they are judged."""
    pairs: list[tuple[RawWord, RawWord]] = []
    i = j = 0
    for stretch in stretches(operations):
        pairs += zip(said[i : stretch.said.start], heard[j : stretch.heard.start], strict=True)
        a, b = said[stretch.said], heard[stretch.heard]
        i, j = stretch.said.stop, stretch.heard.stop
        if a and b:
            # From the end, so that the mark after "20%" meets the mark after "twenty percent".
            pairs += zip(reversed(a), reversed(b), strict=False)
        elif pairs:
            # A mark is in its place on either side of words that only one text has.
            left, right = pairs[-1]
            if a and a[-1].marks == right.marks != "":
                pairs[-1] = left._replace(marks=right.marks), right
            elif b and b[-1].marks == left.marks != "":
                pairs[-1] = left, right._replace(marks=left.marks)
    pairs += zip(said[i:], heard[j:], strict=True)
    return pairs


def _words(text: str) -> list[RawWord]:
    read = _chunk if " " in text else _chunk.__wrapped__  # A Chinese sentence never recurs.
    words = list(chain.from_iterable(map(read, text.split())))
    if not all(map(_KEY, words)):
        words = _with_marks_attached(words)
    # The dot of an abbreviation is a full stop as well where it ends the text.
    if words and not words[-1].marks and text.rstrip().endswith("."):
        words[-1] = words[-1]._replace(marks=".")
    return words


def _with_marks_attached(found: list[RawWord]) -> list[RawWord]:
    """Give marks that stand apart, as in French, to the word before them."""
    words: list[RawWord] = []
    for word in found:
        if word.key:
            words.append(word)
        elif words:
            words[-1] = words[-1]._replace(marks=_marks(words[-1].marks + word.marks))
    return words


@lru_cache(maxsize=2**16)
def _chunk(chunk: str) -> tuple[RawWord, ...]:
    """Return the words of a text without spaces. Marks at its start make a word without a key."""
    words: list[RawWord] = []
    for written, after in _WORD_AND_MARKS.findall(unicodedata.normalize("NFC", chunk)):
        parts = [written] if written.isascii() else "".join(map(_spaced, written)).split()
        words += map(_word, parts)
        dotted = "." in written and all(len(p) == 1 and p.isalpha() for p in written.split("."))
        if (dotted or written.lower() in _ABBREVIATIONS) and not after.startswith("..."):
            after = after.removeprefix(".")
        if after:
            words[-1] = words[-1]._replace(marks=_marks(after))
    return tuple(word for word in words if word.key or word.marks)


@lru_cache(maxsize=2**14)
def _spaced(character: str) -> str:
    return f" {character} " if is_unspaced(character) else character


@lru_cache(maxsize=2**16)
def _word(written: str) -> RawWord:
    key = written.replace("İ", "i").replace("ı", "i").casefold()
    return RawWord(key.replace("’", "'").replace("ʼ", "'"), written, "")


@lru_cache(maxsize=2**10)
def _marks(text: str) -> str:
    found = {_MARK_OF.get(each) for each in re.sub(r"\.{2,}", "…", text)}
    return "".join(mark for mark in MARKS if mark in found)
