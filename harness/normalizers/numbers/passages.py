"""Run the slow rules only on the passages of a text that may hold a number, once for each.

A passage is a run of words that a language's table knows, with at least one that can change. No
word outside it bears on the result, so its tokens can be remembered.
"""

import re
from collections.abc import Callable, Collection
from itertools import chain, compress, count, filterfalse

from harness.normalizers.cache import Cache
from harness.normalizers.characters import compose

Split = Callable[[str], list[str]]

_EDGE = "\0"
"""Stands for the start and the end of a text."""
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
    split_chunk: Split, read: Split, known: Collection[str], may_change: Callable[[str], bool]
) -> Split:
    """Return a function that splits each chunk into words, and then has their passages `read`."""
    chunk_words, changes = Cache(split_chunk).__getitem__, Cache(may_change).__getitem__
    passage = _in_context(read, " zzz ")

    def split(text: str) -> list[str]:
        words = list(chain.from_iterable(map(chunk_words, text.split())))
        tokens, end = list[str](), 0
        for at in compress(count(), map(changes, words)):
            if at < end:
                continue
            start, done, end = at, end, at + 1
            while start and words[start - 1] in known:
                start -= 1
            while end < len(words) and (words[end] in known or changes(words[end])):
                end += 1
            tokens += words[done:start]
            tokens += passage(
                _EDGE * (not start) + " ".join(words[start:end]) + _EDGE * (end == len(words))
            )
        return tokens + words[end:] if end else words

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
