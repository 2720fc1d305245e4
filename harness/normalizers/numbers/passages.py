"""Run the slow rules only on the passages of a text that may hold a number, once for each.

A passage is a word that can change, with the neighbours that bear on it. No word outside it
does, so its tokens can be remembered.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import filterfalse, pairwise
from operator import iadd

from harness.normalizers.cache import Cache
from harness.normalizers.numbers.rule import NumberRule
from harness.normalizers.numbers.written import PAUSE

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


class Passages:
    def __init__(self, numbers: NumberRule, split_chunk: Split, read: Split) -> None:
        """`split_chunk` gives the words of a chunk, and `read` the tokens of a text of words."""
        self._split_chunk, self._read, self._may_change = split_chunk, read, numbers.may_change
        self._chunk_words, self._tokens = Cache(self._flagged), Cache(self._read_passage)

        table = numbers.vocabulary.table
        inner = table.sections() - {*_BEFORE, *_AFTER, *_AROUND, *_UNRELATED}
        within = {*" ".join(table.all_phrases(inner)).split(), *numbers.row_words, PAUSE, _FLAG}
        self._within = within | numbers.vocabulary.signs.keys() | numbers.triggers
        self._before = self._within | {each.split()[-1] for each in table.all_phrases(_BEFORE)}
        self._after = self._within | {each.split()[0] for each in table.all_phrases(_AFTER)}
        phrases = table.all_phrases([*_BEFORE, *_AFTER, *_AROUND])
        self._pairs = {pair for each in phrases if " " in each for pair in pairwise(each.split())}

    def _flagged(self, chunk: str) -> list[str]:
        words = self._split_chunk(chunk)
        for word in words:
            if self._may_change(word):
                return [x for w in words for x in ((_FLAG, w) if self._may_change(w) else (w,))]
        return words

    def _read_passage(self, passage: str) -> list[str]:
        """A space at either end says that the text goes on there."""
        before, after = (_NEIGHBOUR * (passage[at] == " ") for at in (0, -1))
        tokens = self._read(before + passage.replace(_FLAG, "") + after)
        return tokens[bool(before) : len(tokens) - bool(after)]

    def split(self, chunks: Iterable[str]) -> list[str]:
        """Return the tokens of a text."""
        words: list[str] = reduce(iadd, map(self._chunk_words.__getitem__, chunks), [])
        if _FLAG in words:
            words = self._with_passages_read(words)
        return list(filterfalse(PAUSE.__eq__, words)) if PAUSE in words else words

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
