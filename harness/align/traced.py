"""A batch of aligned texts, held compactly: one code point stands for each word."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from harness.align.arrays import code_points
from harness.align.backtrace import trace_encoded
from harness.align.vocabulary import Vocabulary


class Traced:
    """The pairs are read one by one, so that no list of words has to be kept."""

    def __init__(self, pairs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> None:
        vocabulary = Vocabulary()
        texts = vocabulary.encode(words for pair in pairs for words in pair)
        self.said, self.heard = texts[::2], texts[1::2]
        self.words = np.array(vocabulary.words, object)
        self.operations = trace_encoded(self.said, self.heard, vocabulary.words)

    def decode(self, texts: list[str]) -> Iterator[list[str]]:
        """Yield the words of some of `said` or `heard`."""
        words = self.words[code_points(texts)].tolist()
        return (words[a:b] for a, b in pairwise(accumulate(map(len, texts), initial=0)))
