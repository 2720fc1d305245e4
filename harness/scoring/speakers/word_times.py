"""A time for every token, and which tokens are close enough in time to be paired."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from harness.scoring.speakers.segments import Words, span, tokens_of, word_by_word
from harness.transcripts.model import Segment

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# Whole ticks keep binary fractions from deciding about a word that lies on the collar's edge.
TICKS = 10**9
"""In one second."""


@dataclass(frozen=True)
class Stream:
    """Tokens in spoken order, each with the stretch of time in which it can be paired."""

    tokens: Ints
    """Equal tokens have equal numbers."""
    starts: Floats
    ends: Floats
    """In ticks."""
    segments: Ints
    """The position of each token's segment."""

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, rows: slice | Ints) -> "Stream":
        return Stream(self.tokens[rows], self.starts[rows], self.ends[rows], self.segments[rows])

    @property
    def columns(self) -> tuple[Ints, Floats, Floats, Ints]:
        return self.tokens, self.starts, self.ends, self.segments

    def around_middles(self, collar: float) -> "Stream":
        """Return the tokens as points in time, widened by the collar on both sides."""
        middles = (self.starts + self.ends) / 2
        width = round(collar * TICKS)
        return Stream(self.tokens, middles - width, middles + width, self.segments)

    def reach(self, other: "Stream") -> tuple[Ints, Ints]:
        """Return, for each token of `other`, the range of our tokens that it may pair with."""
        latest_end, earliest_start = self._bounds
        first = np.searchsorted(latest_end, other.starts, "right")
        return first, np.searchsorted(earliest_start, other.ends, "left")

    def pairings(self, other: "Stream") -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Return which pairs may be made, and which are hits, with a row for each of `other`."""
        allowed = (other.starts[:, None] < self.ends) & (other.ends[:, None] > self.starts)
        return allowed, allowed & (other.tokens[:, None] == self.tokens)

    @cached_property
    def _bounds(self) -> tuple[Floats, Floats]:
        # Times need not rise: a speaker's segments can overlap each other.
        return np.maximum.accumulate(self.ends), np.minimum.accumulate(self.starts[::-1])[::-1]


def stream_of(segments: Sequence[Segment], words: Words) -> Stream:
    """Return one speaker's tokens. Those without times share their segment by their lengths."""
    split = [word_by_word(segment) for segment in segments]
    pieces = list(chain.from_iterable(split))
    grouped = tokens_of(pieces, words)
    tokens = list(chain.from_iterable(grouped))
    piece = np.repeat(np.arange(len(pieces)), list(map(len, grouped)))
    lengths = np.fromiter(map(len, tokens), np.int64, len(tokens))
    sizes = np.bincount(piece, lengths, len(pieces))
    through = lengths.cumsum() - (sizes.cumsum() - sizes)[piece]
    start, end = np.array([span(each) for each in pieces]).reshape(-1, 2)[piece].T
    pace = (end - start) / sizes[piece]
    return Stream(
        np.fromiter(map(hash, tokens), np.int64, len(tokens)),
        np.rint(TICKS * (start + pace * (through - lengths))),
        np.rint(TICKS * (start + pace * through)),
        np.repeat(np.arange(len(split)), list(map(len, split)))[piece],
    )
