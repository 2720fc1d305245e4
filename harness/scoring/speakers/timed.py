"""tcpWER: cpWER in which two words pair only if they are close in time."""

from collections.abc import Sequence

import numpy as np

from harness.scoring.speakers.mapping import Matched, map_speakers
from harness.scoring.speakers.segments import Words, by_speaker
from harness.scoring.speakers.word_times import Stream, stream_of
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import Segment

MAX_PAIRINGS = 2 * 10**9
"""Pairs of tokens that lie within the collar, in one recording. They take about 20 s."""
_BLOCK = 96
"""Reference tokens whose pairings are listed at once. It affects the speed alone."""


def tcp_errors(
    reference: Sequence[Segment], output: Sequence[Segment], words: Words, collar: float
) -> Matched:
    """Return the fewest edits that any mapping of speakers allows."""
    sides = by_speaker(reference), by_speaker(output)
    said = [stream_of(own, words) for own in sides[0].values()]
    heard = [stream_of(own, words).around_middles(collar) for own in sides[1].values()]
    reaches = (b.reach(a) for a in said for b in heard)
    if sum((last - first).sum() for first, last in reaches) > MAX_PAIRINGS:
        raise HarnessError(
            f"more pairs of words lie within the collar than the limit of {MAX_PAIRINGS:,}. "
            "Check that times are in seconds, lower --collar, or use cpwer."
        )
    mapping, saved = map_speakers(*sides, [[_errors_saved(a, b) for b in heard] for a in said])
    total = sum(map(len, said))
    return Matched(total + sum(map(len, heard)) - saved, total, mapping)


def _errors_saved(said: Stream, heard: Stream) -> int:
    """Return the most errors that pairing saves: two for a hit and one for a substitution.

    Write each token as two symbols, "any token" and the token itself. The answer is then the
    length of the longest common subsequence, and a row of that table is a few operations on the
    bits of one integer (Crochemore et al., 2001). `steps` has a bit where the row rises.
    """
    first, last = heard.reach(said)
    near = np.flatnonzero(first < last)
    steps = 0
    for start in range(0, len(near), _BLOCK):
        rows = near[start : start + _BLOCK]
        low, high = int(first[rows].min()), int(last[rows].max())
        flat = ~(steps >> 2 * low)
        for matches in _match_bits(said[rows], heard[low:high]):
            taken = flat & matches
            flat = (flat + taken) | (flat - taken)
        steps = (~flat << 2 * low) | (steps & ((1 << 2 * low) - 1))
    return steps.bit_count()


def _match_bits(said: Stream, heard: Stream) -> list[int]:
    """Return, for each symbol of `said`, the symbols of `heard` that it matches, as bits."""
    table = np.zeros((2 * len(said), 2 * len(heard)), np.bool_)
    table[::2, ::2], table[1::2, 1::2] = heard.pairings(said)
    packed = np.packbits(table, axis=1, bitorder="little")
    data, width = packed.tobytes(), packed.shape[1]
    return [int.from_bytes(data[n : n + width], "little") for n in range(0, len(data), width)]
