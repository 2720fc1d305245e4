"""The best hits of two long texts that hardly match, found among the pairs of equal words.

With the longer text first, a path's edits are that text's length, less its hits, plus the words
that it skips in the shorter text. It skips no more words than it gains hits, so only the pairs
near the diagonal matter.
"""

from bisect import bisect_left, insort
from collections import defaultdict
from itertools import compress, count, groupby
from operator import itemgetter

_PAIRS_A_WORD = 1
_MOST_PAIRS = 20_000
"""With more pairs, filling the whole table is quicker."""
_EDIT = 2**20
"""An edit outweighs all the hits that break a tie."""

Hit = tuple[int, int]
"""The positions of two equal words."""


def sparse_hits(first: str, second: str) -> list[Hit] | None:
    """Return the hits of the best alignment, or `None` if too many pairs of words are equal."""
    if len(first) < len(second):
        hits = sparse_hits(second, first)
        return hits and [(j, i) for i, j in hits]
    pairs = _near_pairs(first, second)
    if pairs is None:
        return None
    # The last hits of all chains with one gain, by diagonal. As the diagonal rises, j falls.
    levels: dict[int, list[tuple[int, int]]] = {0: [(0, -1)]}
    gains, before = [0], {}
    end = len(first), len(second)
    for i, row in groupby([*pairs, end], itemgetter(0)):
        found = [(j, *_best_chain(i - j, j, gains, levels)) for _, j in row]
        for j, gain, hit in found:
            before[i, j], gain = hit, gain + _EDIT + 1
            if gain not in levels:
                insort(gains, gain)
            insort(levels.setdefault(gain, []), (i - j, j))
    path = [end]
    while path[-1] != (-1, -1):
        path.append(before[path[-1]])
    return path[-2:0:-1]


def _best_chain(
    diagonal: int, j: int, gains: list[int], levels: dict[int, list[tuple[int, int]]]
) -> tuple[int, Hit]:
    """Return the gain and the last hit of the best chain that can go on to this pair."""
    best, last, key = -_EDIT * _EDIT, (0, -1), (diagonal + 1, -1)
    for gain in reversed(gains):
        if gain <= best:
            break
        level = levels[gain]
        n = bisect_left(level, key)
        if n and level[n - 1][1] < j:
            best, last = gain, level[n - 1]
        elif n < len(level) and (gain := gain - _EDIT * (level[n][0] - diagonal)) > best:
            best, last = gain, level[n]
    return best, (last[0] + last[1], last[1])


def _near_pairs(first: str, second: str) -> list[Hit] | None:
    shared = set(first).intersection(second)
    places: list[dict[str, list[int]]] = [defaultdict(list), defaultdict(list)]
    for text, found in zip((first, second), places, strict=True):
        for n in compress(count(), map(shared.__contains__, text)):
            found[text[n]].append(n)
    slack = sum(min(len(places[0][word]), len(places[1][word])) for word in shared)
    reach, pairs = len(first) - len(second) + slack, []
    for word in shared:
        others = places[1][word]
        for i in places[0][word]:
            near = others[bisect_left(others, i - reach) : bisect_left(others, i + slack + 1)]
            pairs += [(i, j) for j in near]
            if len(pairs) > min(_PAIRS_A_WORD * len(second), _MOST_PAIRS):
                return None
    return sorted(pairs)
