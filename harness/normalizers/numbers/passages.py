"""Run the slow rules only on the passages of a text that may hold a number, once for each.

A passage is a run of words that a language's table knows, with at least one that can change. No
word outside it bears on the result, so its tokens can be remembered.
"""

import re
from collections.abc import Callable, Collection
from itertools import chain, filterfalse

from harness.normalizers.cache import Cache
from harness.normalizers.characters import compose

_Split = Callable[[str], list[str]]

_EDGE = "\0"
"""Stands for the start and the end of a text. Being invisible, it gives no token."""
_SINGLE = "\u3041-\u3096\u30a1-\u30fa\u30fc\u4e00-\u9fff\uac00-\ud7a3"
"""Kana, Han characters and Korean syllables, each of which is a token as it stands."""
_SILENT = _EDGE + " ,.?!，。、？！：；「」『』“”《》・"


def _is_single(word: str) -> bool:
    return len(word) == 1 and word > "\u3040"


def _in_context(split: _Split, neighbour: str) -> Callable[[str], list[str]]:
    """Return a cache of the tokens of passages, each read between words that bear on nothing."""

    def tokens(passage: str) -> list[str]:
        before = "" if passage[0] == _EDGE else neighbour
        after = "" if passage[-1] == _EDGE else neighbour
        found = split(before + passage + after)
        return found[bool(before) : len(found) - bool(after)]

    return Cache(tokens).__getitem__


def by_words(
    split: _Split, split_plain: _Split, known: Collection[str], may_change: Callable[[str], bool]
) -> _Split:
    """Return a faster `split`. `split_plain` is the same without the rules for numbers."""
    plain = Cache(split_plain).__getitem__

    def kind(chunk: str) -> str:
        words = plain(chunk)
        if any(map(may_change, words)):
            return "n"
        return "w" if not words or any(word in known for word in words) else " "

    kinds, passage = Cache(kind).__getitem__, _in_context(split, " zzz ")

    def quick_split(text: str) -> list[str]:
        chunks = [_EDGE, *text.split(), _EDGE]
        found, tokens = "".join(map(kinds, chunks)) + " ", list(map(plain, chunks))
        end = 0
        while (at := found.find("n", end)) >= 0:
            start, end = found.rfind(" ", 0, at) + 1, found.find(" ", at)
            tokens[start:end] = [passage(" ".join(chunks[start:end])), *[[]] * (end - start - 1)]
        return list(chain.from_iterable(tokens))

    return quick_split


def by_characters(split: _Split, known: Collection[str], may_change: Collection[str]) -> _Split:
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
