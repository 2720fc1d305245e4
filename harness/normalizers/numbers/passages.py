"""Run the slow rules only on the passages of a text that may hold a number, once for each.

A passage is a word that can change, with the neighbours that bear on it. No word outside it
does, so its tokens can be remembered.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from itertools import chain, pairwise
from operator import iadd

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

_NOT_SINGLE = "\0-\u3040\u3097-\u30a0\u30fb\u30fd-\u4dff\ua000-\uabff\ud7a4-\U0010ffff"
"""All but kana, Han characters and Korean syllables, each of which is a token as it stands."""
_SILENT = " ,?!，。、？！：；「」『』“”《》・"
"""Punctuation that means nothing unless it follows a number."""


def _is_single(word: str) -> bool:
    return len(word) == 1 and not compiled(f"[{_NOT_SINGLE}]").match(word)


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
        self._before = self._within | {each.split()[-1] for each in table.all_phrases(_BEFORE)}
        self._after = self._within | {each.split()[0] for each in table.all_phrases(_AFTER)}
        phrases = table.all_phrases([*_BEFORE, *_AFTER, *_AROUND])
        self._pairs = {pair for each in phrases if " " in each for pair in pairwise(each.split())}

    def _flagged(self, chunk: str) -> Sequence[str]:
        words = [chunk] if chunk > "\u3040" and _is_single(chunk) else self._split_chunk(chunk)
        if len(words) == 1 and not self._numbers.may_change(words[0]):
            return tuple(words)
        # Whether a pause at the start follows a number is not known here.
        words = self._numbers.without_idle_pauses(["0", *words])[1:]
        flags = map(self._numbers.may_change, words)
        return [
            each for w, flag in zip(words, flags, strict=True) for each in (_FLAG, w)[not flag :]
        ]

    def _flagged_piece(self, piece: str) -> Sequence[str]:
        chunks = set_characters_apart(piece.lstrip(_SILENT)).split()
        return tuple(chain.from_iterable(map(self._chunk_words.__getitem__, chunks)))

    def _read_passage(self, passage: str) -> list[str]:
        """A space at either end says that the text goes on there."""
        before, after = (_NEIGHBOUR * (passage[at] == " ") for at in (0, -1))
        tokens = self._read(before + passage.replace(_FLAG, "") + after)
        return tokens[bool(before) : len(tokens) - bool(after)]

    def by_words(self, text: str) -> list[str]:
        """Return the tokens of a text that has spaces between its words."""
        words: list[str] = reduce(iadd, map(self._chunk_words.__getitem__, text.split()), [])
        return self._with_passages_read(words) if _FLAG in words else words

    def by_characters(self, text: str) -> list[str]:
        """Return the tokens of a text in which most characters are tokens as they stand."""
        pieces = self._other_pieces.split(text)
        pieces[1::2] = others = list(map(self._piece_words.__getitem__, pieces[1::2]))
        words: list[str] = reduce(iadd, pieces, [])
        return self._with_passages_read(words) if _FLAG in chain(*others) else words

    @cached_property
    def _other_pieces(self) -> re.Pattern[str]:
        changing = "".join(sorted(filter(_is_single, self._numbers.triggers)))
        return re.compile(f"([{changing}{_NOT_SINGLE}][{changing}{_NOT_SINGLE}]*)")

    def _with_passages_read(self, words: list[str]) -> list[str]:
        within, before, after, pairs = self._within, self._before, self._after, self._pairs
        tokens: list[str] = []
        done, size = 0, len(words)
        words += _FLAG, ""
        while (start := words.index(_FLAG, done)) < size:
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
                is_inner = is_flag or other in within
                is_linked = (is_within and other in after) or (word, other) in pairs
                if not (is_linked or (is_inner and (is_within or word in before))):
                    break
                word, is_within, end = other, is_inner, end + 1 + is_flag
            tokens += words[done:start]
            passage = " ".join(words[start:end])
            tokens += self._tokens[f"{' ' if start else ''}{passage}{' ' if end < size else ''}"]
            done = end
        return tokens + words[done:size]
