"""Find a phrase that is repeated over and over, whatever its length, in one pass."""

from collections.abc import Iterator

COPIES = 3


def find_loops(words: list[str]) -> Iterator[range]:
    """Yield the stretches of at least `COPIES` copies of one phrase, and at least four words."""
    # Inside a loop, any three words were last seen exactly one phrase earlier.
    triples = list(zip(words, words[1:], words[2:], strict=False))
    if len(set(triples)) == len(triples):
        return
    last_seen: dict[tuple[str, str, str], int] = {}
    checked: dict[int, int] = {}  # For each period, how far it has been followed.
    done = 0
    for position, triple in enumerate(triples):
        start = last_seen.get(triple, -1)
        last_seen[triple] = position
        period = position - start
        if start < done or position < checked.get(period, 0):
            continue
        stop = position + 3
        while stop < len(words) and words[stop] == words[stop - period]:
            stop += 1
        checked[period] = stop
        if stop - start >= COPIES * period:
            yield range(start, stop)
            done = stop
