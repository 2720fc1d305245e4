"""Normalizing and counting a batch at a time, which keeps memory flat."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from itertools import accumulate, chain
from operator import add, call

from harness.scoring import parallel
from harness.transcripts import limits
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Transcripts

Words = Callable[[str], list[str]]

BATCH_CHARACTERS = 2_000_000
"""So few that a batch cannot hold more distinct words than there are code points."""

TASK_CHARACTERS = 250_000
"""Counting goes in smaller batches, which processes can share evenly."""

SAFE_CHARACTERS = limits.UTTERANCE_WORDS // 4
"""A text this short cannot pass the limit on words, even where one symbol is read as several."""


def batches(*sides: Sequence[str], size: int | None = None) -> list[slice]:
    """Split the rows into slices of about `size` characters, all sides together."""
    count, size = len(sides[0]), min(size or BATCH_CHARACTERS, BATCH_CHARACTERS)
    ends = [0, *accumulate(reduce(partial(map, add), (map(len, side) for side in sides)))]
    if ends[-1] <= size:
        return [slice(0, count)]
    slices, start = [], 0
    while start < count:
        stop = max(start + 1, bisect_right(ends, ends[start] + size) - 1)
        slices.append(slice(start, stop))
        start = stop
    return slices


def check_lengths(sides: Iterable[Transcripts], words: Words) -> None:
    """Refuse an utterance that is too long to align."""
    limit = limits.UTTERANCE_WORDS
    for side in sides:
        if max(map(len, side.texts), default=0) <= SAFE_CHARACTERS:
            continue
        for label, text in zip(side.labels, side.texts, strict=True):
            # Counting spaces first keeps the refusal of a huge text quick.
            if len(text) > SAFE_CHARACTERS and (
                len(text.split(None, limit)) > limit or len(words(text)) > limit
            ):
                raise HarnessError(
                    f"{side.source}: utterance {label!r} has more than the limit of "
                    f"{limit:,} words. Split it into shorter ones."
                )


def normal_forms(texts: Sequence[str], tokenizers: Sequence[Words]) -> list[str]:
    """Return each text's tokens under its own tokenizer, joined by spaces."""

    def normalize(rows: slice) -> list[str]:
        return list(map(" ".join, map(call, tokenizers[rows], texts[rows])))

    parts = parallel.spread(normalize, batches(texts, size=TASK_CHARACTERS), "normalizing")
    return list(chain.from_iterable(parts))
