"""Words as code points, so that rapidfuzz sees each text as one string."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count


class Vocabulary:
    """Gives each distinct word the next code point. Make a new one for each batch.

    Surrogates are used like any other code point: these strings are compared, never written.
    """

    def __init__(self) -> None:
        self._symbols: dict[str, str] = defaultdict(map(chr, count()).__next__)

    def encode(self, texts: Iterable[Iterable[str]]) -> list[str]:
        symbol, join = self._symbols.__getitem__, "".join
        return [join(map(symbol, words)) for words in texts]

    @property
    def words(self) -> list[str]:
        """In the order of their code points."""
        return list(self._symbols)
