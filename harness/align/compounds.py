"""Free word boundaries as the Open ASR Leaderboard has them: several words may match one."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from harness.align.vocabulary import Vocabulary

_ANCHOR_HITS = 4
_WINDOW_CELLS = 250_000
_WINDOW_WORDS = 200

Compounds = dict[tuple[int, int], tuple[int, int]]
"""From where a compound ends in the reference and the output to where it starts."""


def merge_compounds(said: list[str], heard: list[str]) -> list[str]:
    """Return the output with the reference's word boundaries wherever that saves edits."""
    if said == heard:
        return heard
    return [word for a, b in _windows(said, heard) for word in _merged(said[a], heard[b])]


def _windows(said: list[str], heard: list[str]) -> Iterator[tuple[slice, slice]]:
    """Cut a long pair within runs of hits, or anywhere on its path if there are none."""
    i = j = 0
    if len(said) * len(heard) > 2500:
        for step in Levenshtein.opcodes(*Vocabulary().encode([said, heard])):
            size = min(step.src_end - step.src_start, step.dest_end - step.dest_start)
            anchor = step.tag == "equal" and size >= _ANCHOR_HITS
            for n in [size // 2] if anchor else range(0, size, _WINDOW_WORDS):
                a, b = step.src_start + n, step.dest_start + n
                if anchor or (a - i) * (b - j) > _WINDOW_CELLS:
                    yield slice(i, a), slice(j, b)
                    i, j = a, b
    yield slice(i, None), slice(j, None)


def _merged(said: list[str], heard: list[str]) -> list[str]:
    compounds: Compounds = {(i + 1, stop): (i, j) for i, j, stop in _splits(said, heard)}
    compounds |= {(stop, j + 1): (i, j) for j, i, stop in _splits(heard, said)}
    if not compounds:
        return heard
    table = [list(range(len(heard) + 1))]
    for i, word in enumerate(said, 1):
        above, row = table[-1], [i]
        for j, other in enumerate(heard, 1):
            edits = min(row[-1] + 1, above[j] + 1, above[j - 1] + (word != other))
            start = compounds.get((i, j))
            row.append(min(edits, table[start[0]][start[1]]) if start else edits)
        table.append(row)
    merged, i, j = list(heard), len(said), len(heard)
    while i and j:
        start = compounds.get((i, j))
        if start and table[start[0]][start[1]] == table[i][j]:
            merged[start[1] : j] = said[start[0] : i]
            i, j = start
        elif table[i][j] == table[i - 1][j - 1] + (said[i - 1] != heard[j - 1]):
            i, j = i - 1, j - 1
        else:
            i, j = (i - 1, j) if table[i][j] == table[i - 1][j] + 1 else (i, j - 1)
    return merged


def _splits(wholes: Sequence[str], parts: Sequence[str]) -> Iterator[tuple[int, int, int]]:
    """Yield each word of `wholes` with the start and stop of several `parts` that spell it."""
    letters = "".join(parts)
    index = {offset: n for n, offset in enumerate(accumulate(map(len, parts), initial=0))}
    for n, word in enumerate(wholes):
        at = -1
        while (at := letters.find(word, at + 1)) >= 0:
            if at in index and index.get(at + len(word), 0) > index[at] + 1:
                yield n, index[at], index[at + len(word)]
