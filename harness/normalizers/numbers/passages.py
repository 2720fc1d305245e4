"""Run the slow rules only on the passages of a text that may hold a number, once for each.

A passage is a run of words that a language's table knows, with at least one that can change. No
word outside it bears on the result, so its tokens can be remembered.
"""

import re
from collections.abc import Callable, Collection, Set
from functools import reduce
from itertools import chain, filterfalse
from operator import iadd

from harness.normalizers.cache import Cache
from harness.normalizers.characters import compose

Split = Callable[[str], list[str]]

_EDGE = "\0"
"""Stands for the start and the end of a text."""
_FLAG = "\1"
"""Stands before each word that can change."""
_SINGLE = "\u3041-\u3096\u30a1-\u30fa\u30fc\u4e00-\u9fff\uac00-\ud7a3"
"""Kana, Han characters and Korean syllables, each of which is a token as it stands."""
_SILENT = _EDGE + " ,.?!，。、？！：；「」『』“”《》・"


def _is_single(word: str) -> bool:
    return len(word) == 1 and word > "\u3040"


def _in_context(split: Split, neighbour: str) -> Split:
    """Return a cache of the tokens of passages, each read between words that bear on nothing."""

    def tokens(passage: str) -> list[str]:
        before = "" if passage[0] == _EDGE else neighbour
        after = "" if passage[-1] == _EDGE else neighbour
        found = split(before + passage.strip(_EDGE) + after)
        return found[bool(before) : len(found) - bool(after)]

    return Cache(tokens).__getitem__


def by_words(
    split_chunk: Split, read: Split, known: Set[str], may_change: Callable[[str], bool]
) -> Split:
    """Return a function that splits each chunk into words, and then has their passages `read`."""

    def flagged(chunk: str) -> list[str]:
        words = split_chunk(chunk)
        if not any(map(may_change, words)):
            return words
        return [each for w in words for each in ((_FLAG, w) if may_change(w) else (w,))]

    chunk_words, known = Cache(flagged).__getitem__, known | {_FLAG}
    passage = _in_context(lambda text: read(text.replace(_FLAG, "")), " zzz ")

    def split(text: str) -> list[str]:
        words: list[str] = reduce(iadd, map(chunk_words, text.split()), [])
        if _FLAG not in words:
            return words
        tokens: list[str] = []
        done, size = 0, len(words)
        words.append(_FLAG)
        while (start := words.index(_FLAG, done)) < size:
            end = start + 2
            while start and words[start - 1] in known:
                start -= 1
            while end < size and words[end] in known:
                end += 1 + (words[end] == _FLAG)
            tokens += words[done:start]
            tokens += passage(
                _EDGE * (not start) + " ".join(words[start:end]) + _EDGE * (end == size)
            )
            done = end
        return tokens + words[done:size]

    return split


def by_characters(split: Split, known: Collection[str], may_change: Collection[str]) -> Split:
    """Return a faster `split` for a language whose tokens are characters."""
    changing = "".join(filter(_is_single, may_change))
    context = re.escape("".join(set(filter(_is_single, known)) - {*changing}) + _SILENT)
    trigger = f"[^{_SINGLE}{_SILENT}]" + (f"|[{changing}]" if changing else "")
    passages = re.compile(f"(?<![{context}])([{context}]*+(?:(?:{trigger})[{context}]*+)++)")
    passage = _in_context(split, "힣" if any("가" <= word <= "힣" for word in known) else "龘")
    is_silent = frozenset(_SILENT).__contains__

    def quick_split(text: str) -> list[str]:
        pieces = passages.split(f"{_EDGE}{compose(text)}{_EDGE}")
        pieces[1::2] = map(passage, pieces[1::2])
        return list(filterfalse(is_silent, chain.from_iterable(pieces)))

    return quick_split
