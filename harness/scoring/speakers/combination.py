"""tcORC-WER: each segment of the reference goes to the output's speaker that suits it best.

The table has an axis for each of the output's speakers. A cell holds the most errors that pairing
has saved (two for a hit, one for a substitution) with that many tokens of each speaker used. Only
the part of each axis that is near the current segment in time is kept.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness.scoring.speakers.segments import Words, by_speaker, speaker_of
from harness.scoring.speakers.word_times import TICKS, Ints, Stream, stream_of
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Segment

MAX_CELLS = 2**25
"""Of the table at any moment. Three tables of this size take 400 MB."""
MAX_STEPS = 2 * 10**10
"""Cells that are updated for one recording, which take about a minute."""
_BLOCK = 64
"""Reference tokens whose pairings are listed at once. It affects the speed alone."""

Table = NDArray[np.int32]
_Row = tuple[int, int, NDArray[np.int8]]
"""The range of one speaker's tokens that a token reaches, and what each pair saves, as a column."""


class _Windows(NamedTuple):
    """The part of each axis that is kept, with a row for each segment."""

    lows: Ints
    highs: Ints


def tcorc_errors(
    reference: Sequence[Segment], output: Sequence[Segment], words: Words, collar: float
) -> tuple[int, int]:
    """Return the fewest edits, and the number of reference tokens."""
    said = _segment_streams(reference, words)
    heard = [stream_of(own, words).around_middles(collar) for own in by_speaker(output).values()]
    total = sum(map(len, said))
    saved = _errors_saved(said, heard) if said and heard else 0
    return total + sum(map(len, heard)) - saved, total


def _segment_streams(reference: Sequence[Segment], words: Words) -> list[Stream]:
    """Return the tokens of each segment that has some."""
    parts = {}
    for speaker, own in by_speaker(reference).items():
        stream = stream_of(own, words)
        cuts = np.searchsorted(stream.segments, range(len(own) + 1))
        parts[speaker] = iter([stream[start:end] for start, end in pairwise(cuts)])
    return [part for segment in reference if len(part := next(parts[speaker_of(segment)]))]


def _errors_saved(said: list[Stream], heard: list[Stream]) -> int:
    tokens = Stream(*map(np.concatenate, zip(*(s.columns for s in said), strict=True)))
    sizes = np.array([len(segment) for segment in said])
    lows, highs = _windows(tokens, sizes, heard)
    rows = [_rows(tokens, stream) for stream in heard]
    table: Table = np.zeros((), np.int32)
    kept: dict[int, range] = {}
    for size, low, high in zip(sizes.tolist(), lows.tolist(), highs.tolist(), strict=True):
        wanted = {n: range(low[n], high[n] + 1) for n in range(len(heard)) if low[n] < high[n]}
        table, kept = _moved(table, kept, wanted), wanted
        best, axes = table.copy(), list(kept)
        for n, own in enumerate(rows):
            near = filter(None, islice(own, size))
            if first := next(near, None):
                axis = axes.index(n)
                _pair(chain([first], near), low[n], table.swapaxes(0, axis), best.swapaxes(0, axis))
        table = best
    return int(table.max())


def _rows(said: Stream, heard: Stream) -> Iterator[_Row | None]:
    """Yield each token's row, or `None` for a token that reaches none of `heard`."""
    first, last = heard.reach(said)
    for start in range(0, len(said), _BLOCK):
        block = slice(start, start + _BLOCK)
        lows, highs = first[block].tolist(), last[block].tolist()
        offset = min(lows)
        allowed, hits = heard[offset : max(highs)].pairings(said[block])
        gains = allowed.astype(np.int8) + hits
        for n, (low, high) in enumerate(zip(lows, highs, strict=True)):
            yield (low, high, gains[n, low - offset : high - offset, None]) if low < high else None


def _windows(tokens: Stream, sizes: Ints, heard: list[Stream]) -> _Windows:
    """Return the tokens that this or an earlier segment reaches, and this or a later one too."""
    offsets = sizes.cumsum() - sizes
    lows, highs, pairs = np.zeros((3, len(sizes), len(heard)), np.int64)
    for n, stream in enumerate(heard):
        first, last = stream.reach(tokens)
        lows[::-1, n] = np.minimum.accumulate(np.minimum.reduceat(first, offsets)[::-1])
        highs[:, n] = np.maximum.accumulate(np.maximum.reduceat(last, offsets))
        pairs[:, n] = np.add.reduceat(np.maximum(last - first, 0), offsets)
    lengths = np.maximum(highs - lows, 0) + 1.0
    cells = lengths.prod(axis=1)
    if cells.max() > MAX_CELLS or cells @ (1 + pairs / lengths).sum(axis=1) > MAX_STEPS:
        moment = tokens.starts[offsets[cells.argmax()]] / TICKS
        raise HarnessError(
            f"around {moment:.0f} s, too many output speakers talk within reach of one reference "
            "segment for tcorcwer. Lower --collar, cut the reference into shorter segments, or "
            "use tcpwer."
        )
    return _Windows(lows, highs)


def _moved(table: Table, kept: dict[int, range], wanted: dict[int, range]) -> Table:
    """Return the table over new windows. Past a window's end, its last cells repeat."""
    if wanted == kept:
        return table
    table = table[tuple(slice(None) if n in wanted else -1 for n in kept)]
    table = np.reshape(table, [len(kept[n]) if n in kept else 1 for n in wanted])
    for axis, (n, window) in enumerate(wanted.items()):
        if (old := kept.get(n, window)) != window or n not in kept:
            places = np.arange(window.start, window.stop) - old.start
            table = table.take(places, axis, mode="clip")
    return table


def _pair(rows: Iterable[_Row], offset: int, before: Table, best: Table) -> None:
    """Raise `best` to what a segment saves on the first axis, which starts at `offset`."""
    table = before.copy().reshape(len(before), -1)
    done = 0  # Rises have been carried along the axis up to here.
    for first, last, gains in rows:
        low, high = first - offset, last - offset
        if high > done:
            np.maximum(table[done : high + 1], table[done], out=table[done : high + 1])
            done = high
        paired = table[low:high] + gains
        np.maximum.accumulate(paired, out=paired)
        np.maximum(table[low + 1 : high + 1], paired, out=table[low + 1 : high + 1])
        if done > high:
            np.maximum(table[high : done + 1], table[high], out=table[high : done + 1])
    np.maximum(table[done:], table[done], out=table[done:])
    np.maximum(best, table.reshape(before.shape), out=best)
