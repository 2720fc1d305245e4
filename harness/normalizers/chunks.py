"""Apply rules to each chunk, a piece of text between white space, once for each distinct one."""

from collections.abc import Callable, Sequence
from functools import partial

from harness.normalizers.cache import Cache, compiled
from harness.normalizers.changes import Log, TextRule, apply_rules

_HAN = "([\u4e00-\u9fff]+)"


def by_chunk(rules: Sequence[TextRule]) -> Callable[[str, Log], str]:
    """Return a function that rewrites a text chunk by chunk.

    A Chinese sentence would be one chunk that never recurs, so Han characters end a chunk too,
    and the rules do not see them. Each gets spaces around it.
    """
    known = Cache[str, str](partial(apply_rules, rules, log=None)).__getitem__

    def rewrite(text: str, log: Log) -> str:
        each = known if log is None else partial(apply_rules, rules, log=log)
        if text.isascii() or len(pieces := compiled(_HAN).split(text)) == 1:
            return " ".join(map(each, text.split()))
        pieces[::2] = [" ".join(map(each, piece.split())) for piece in pieces[::2]]
        pieces[1::2] = map(" ".join, pieces[1::2])
        return " ".join(pieces)

    return rewrite
