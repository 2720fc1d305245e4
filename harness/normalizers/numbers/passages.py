"""Run the slow rules only on the passages of a text that may hold a number, once for each.

A passage is a word that can change, with the neighbours that bear on it. No word outside it
does, so its tokens can be remembered.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from itertools import chain, pairwise
from operator import countOf, iadd

from harness.normalizers.cache import Cache, compiled, translation
from harness.normalizers.numbers.rule import NumberRule

Split = Callable[[str], list[str]]

_FLAG = "\1"
"""Stands before each word that can change."""
_NEIGHBOUR = "zzz"
"""Stands for the words before or after a passage."""

# The sections of a table, by where their phrases bear on a number. Others do so from within it.
_BEFORE = ("before numbers", "around numbers", "before ordinals", "range starts")
_AFTER = ("around numbers", "after ordinals", "counters")
_AROUND = ("ordinary", "no numerals", "abbreviations")
_UNRELATED = ("fillers", "tails", "written ordinals")

_NOT_SINGLE = "\0-\x1f!-\u3040\u3097-\u30a0\u30fb\u30fd-\u4dff\ua000-\uabff\ud7a4-\U0010ffff"
"""All but the space and the characters that are tokens as they stand: kana, Han and Korean."""
_SILENT = r"\A(?:[ ,?!，。、？！：；「」『』“”《》・]|\.(?![0-9]))+"
"""Punctuation that means nothing unless it follows a number."""


def _is_single(word: str) -> bool:
    return len(word) == 1 and not compiled(f"[ {_NOT_SINGLE}]").match(word)


set_characters_apart = translation(lambda each: f" {each} " if _is_single(each) else each)


class Passages:
    def __init__(self, numbers: NumberRule, split_chunk: Split, read: Split) -> None:
        """`split_chunk` gives the words of a chunk, and `read` the tokens of a text of words."""
        self._numbers, self._split_chunk, self._read = numbers, split_chunk, read
        self._piece_words = Cache(self._flagged_piece)
        self._chunk_words, self._tokens = Cache(self._flagged), Cache(self._read_passage)

        table = numbers.vocabulary.table
        inner = table.sections() - {*_BEFORE, *_AFTER, *_AROUND, *_UNRELATED}
        within = {*" ".join(table.all_phrases(inner)).split(), *numbers.row_words}
        self._within = within | numbers.vocabulary.signs.keys() | numbers.triggers
        """The words that can be part of an amount or a row, and so link their two neighbours."""
        self._before = self._within | {each.split()[-1] for each in table.all_phrases(_BEFORE)}
        self._after = self._within | {each.split()[0] for each in table.all_phrases(_AFTER)}
        phrases = table.all_phrases([*_BEFORE, *_AFTER, *_AROUND])
        self._pairs = {pair for each in phrases if " " in each for pair in pairwise(each.split())}
        """Neighbours within a longer phrase."""

    def _flagged(self, chunk: str) -> Sequence[str]:
        words = [chunk] if chunk > "\u3040" and _is_single(chunk) else self._split_chunk(chunk)
        if len(words) == 1 and not self._numbers.may_change(words[0]):
            return tuple(words)
        # Whether a pause at the start follows a number is not known here.
        flagged: list[str] = []
        for word in self._numbers.without_idle_pauses(["0", *words])[1:]:
            flagged += (_FLAG, word) if self._numbers.may_change(word) else (word,)
        return flagged

    def _flagged_piece(self, piece: str) -> Sequence[str]:
        chunks = set_characters_apart(compiled(_SILENT).sub("", piece)).split()
        return tuple(chain.from_iterable(map(self._chunk_words.__getitem__, chunks)))

    def _read_passage(self, passage: str) -> list[str]:
        """A space at either end says that the text goes on there."""
        before, after = (_NEIGHBOUR * (passage[at] == " ") for at in (0, -1))
        tokens = self._read(before + passage.replace(_FLAG, "") + after)
        return tokens[bool(before) : len(tokens) - bool(after)]

    def by_words(self, text: str) -> list[str]:
        """Return the tokens of a text that has spaces between its words."""
        words: list[str] = reduce(iadd, map(self._chunk_words.__getitem__, text.split()), [])
        flags = words.count(_FLAG)
        return self._with_passages_read(words, flags) if flags else words

    def by_characters(self, text: str) -> list[str]:
        """Return the tokens of a text in which most characters are tokens as they stand."""
        # The odd pieces have all else. Adding an even one to a list adds its characters.
        pieces = self._other_pieces.split(text)
        if " " in text:
            pieces[::2] = "\0".join(pieces[::2]).replace(" ", "").split("\0")
        pieces[1::2] = others = list(map(self._piece_words.__getitem__, pieces[1::2]))
        words: list[str] = reduce(iadd, pieces, [])
        flags = countOf(chain(*others), _FLAG)
        return self._with_passages_read(words, flags) if flags else words

    @cached_property
    def _other_pieces(self) -> re.Pattern[str]:
        changing = "".join(sorted(filter(_is_single, self._numbers.triggers)))
        return re.compile(f"([{changing}{_NOT_SINGLE}][ {changing}{_NOT_SINGLE}]*)")

    def _with_passages_read(self, words: list[str], flags: int) -> list[str]:
        """Return the words with each passage replaced by its tokens."""
        within, before, after, pairs = self._within, self._before, self._after, self._pairs
        tokens: list[str] = []
        done, size = 0, len(words)
        while flags:
            start, flags = words.index(_FLAG, done), flags - 1
            word, is_within, end = words[start + 1], True, start + 2
            while start > done:
                other = words[start - 1]
                if not ((is_within and other in before) or (other, word) in pairs):
                    break
                word, is_within, start = other, other in within, start - 1
            word, is_within = words[end - 1], True
            while end < size:
                is_flag = words[end] == _FLAG
                other = words[end + is_flag]
                if is_flag or other in within:
                    if not (is_within or word in before or (word, other) in pairs):
                        break
                    is_within, flags = True, flags - is_flag
                elif (is_within and other in after) or (word, other) in pairs:
                    is_within = False
                else:
                    break
                word, end = other, end + 1 + is_flag
            passage = " " * (start > 0) + " ".join(words[start:end]) + " " * (end < size)
            tokens += words[done:start]
            tokens += self._tokens[passage]
            done = end
        tokens += words[done:]
        return tokens
