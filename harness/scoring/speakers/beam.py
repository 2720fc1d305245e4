"""Finding where in the output the words of overlapping speakers lie.

Long runs of hits in the plain alignment are taken as they are. Between them, a beam search reads
the output word by word, and pairs each with the next words of any speaker who may be talking.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby

from rapidfuzz.distance import Levenshtein

from harness.scoring.speakers.precedence import Precedence, State

# These trade time for errors that a better order would avoid. None affects a perfect output.
_ANCHOR_HITS = 5
_BEAM = 16
_BEAM_TRACKS = 8
"""With more tracks than this, the beam narrows so that the time stays the same."""
_SPREAD = 4
"""A path that costs this much more than the best one is dropped."""
_USED_COST = 0.45
"""Of each reference word that a path has used. Below 1, since others may have to skip it too."""
_REACH = 12
"""The most words of the reference that one pairing may skip."""

_DETOURS = 200_000
"""The states beyond one for each word that the search for an order without errors may try."""

Trail = tuple[int, int, "Trail"] | None
"""A word of the reference, its place in the output, and the pairs before it."""
Paths = dict[State, tuple[int, Trail]]
"""The errors that pairing has saved, two for a hit and one for a substitution, and the pairs."""


def find_places(order: Precedence, said: list[int], heard: list[int]) -> dict[int, int]:
    """Return the place in the output of each word of the reference that has a partner."""
    if exact := _without_errors(order, said, heard):
        return _places(exact)
    anchors = dict(_anchors(said, heard))
    anchored = {place: word for word, place in anchors.items()}
    earliest = order.earliest(anchors)
    opens = [[earliest[word] for word in stream] for stream in order.streams]
    width = min(_BEAM, max(_BEAM * _BEAM_TRACKS // len(opens), 3))
    paths: Paths = {order.start: (0, None)}
    for is_anchored, (*places,) in groupby(range(len(heard)), anchored.__contains__):
        if is_anchored:
            paths = _past(order, paths, map(anchored.__getitem__, places))
            continue
        # A word waits for the anchors that must come before it.
        limits = [bisect_left(own, places[0]) for own in opens]
        for place in places:
            paths = _best(_paired(order, paths, limits, said, heard[place], place), width)
    return anchors | _places(max(paths.values(), key=lambda path: path[0])[1])


def _past(order: Precedence, paths: Paths, words: Iterable[int]) -> Paths:
    """Return the paths with these words used."""
    for word in {order.track_of[word]: word for word in words}.values():
        worst_first = sorted(paths.items(), key=lambda each: each[1][0])
        paths = {order.after(state, word): path for state, path in worst_first}
    return paths


def _paired(
    order: Precedence, paths: Paths, limits: list[int], said: list[int], heard: int, place: int
) -> Paths:
    """Return the paths after one more word of the output: inserted, substituted or a hit."""
    reached = dict(paths)
    for state, (saved, trail) in paths.items():
        horizon = sum(state) + _REACH
        for stream, used, limit in zip(order.streams, state, limits, strict=True):
            if used >= limit or order.words_before_turn(stream[used]) > horizon:
                continue
            totals = {stream[used]: saved + 1}
            for word in stream[used : min(limit, used + _REACH)]:
                if said[word] == heard:
                    totals[word] = saved + 2
                    break
            for word, total in totals.items():
                after = order.after(state, word)
                if after not in reached or reached[after][0] < total:
                    reached[after] = total, (word, place, trail)
    return reached


def _best(paths: Paths, width: int) -> Paths:
    ranked = sorted((_USED_COST * sum(state) - saved, state) for state, (saved, _) in paths.items())
    return {state: paths[state] for cost, state in ranked[:width] if cost <= ranked[0][0] + _SPREAD}


def _without_errors(order: Precedence, said: list[int], heard: list[int]) -> Trail:
    """Return the pairs of an order that equals the output, if there is one."""
    if sorted(said) != sorted(heard):
        return None
    waiting: list[tuple[int, State, Trail]] = [(0, order.start, None)]
    seen: set[State] = set()
    while waiting and len(seen) <= len(heard) + _DETOURS:
        place, state, trail = waiting.pop()
        if place == len(heard):
            return trail
        nexts = [own[n] for own, n in zip(order.streams, state, strict=True) if n < len(own)]
        # The last to be added is tried first: whoever spoke the word before most likely goes on.
        before = order.track_of[trail[0]] if trail else 0
        hits = (
            (order.track_of[word] == before, word) for word in nexts if said[word] == heard[place]
        )
        for _, word in sorted(hits):
            after = order.after(state, word)
            if sum(after) == place + 1 and after not in seen:
                seen.add(after)
                waiting.append((place + 1, after, (word, place, trail)))
    return None


def _anchors(said: list[int], heard: list[int]) -> Iterator[tuple[int, int]]:
    """Yield the pairs within long runs of hits. A run's first or last word may be another's."""
    for run in Levenshtein.editops(said, heard).as_matching_blocks():
        if run.size >= _ANCHOR_HITS:
            yield from ((run.a + n, run.b + n) for n in range(1, run.size - 1))


def _places(trail: Trail) -> dict[int, int]:
    places = {}
    while trail:
        word, place, trail = trail
        places[word] = place
    return places
