"""Choose the reading of a reference with alternatives that fits the output best."""

from collections.abc import Callable
from math import prod

from harness import align, scoring
from harness.transcripts.notation import Item, has_notation, parse

# Readings are listed if they are few, or if they are short too. Others are searched.
_FEW_READINGS = 8
_MOST_READINGS = 256
_MOST_WORDS = 70_000


def best_reference(reference: str, output: list[str], words: Callable[[str], list[str]]) -> str:
    """Return the text of the reading with the fewest edits, then most hits, then fewest words.

    `words` is the normalizer. It sees whole readings, since "twenty { five / six }" holds numbers
    that neither part does.
    """
    if not has_notation(reference):
        return reference
    items = parse(reference)
    count = _count_readings(items)
    if count > _MOST_READINGS or (count > _FEW_READINGS and count * len(output) > _MOST_WORDS):
        return " ".join(scoring.lattice.search(items, output, words, _weights(output)))
    readings = list(map(" ".join, _readings(items)))
    tally = align.count_edits(((words(each), output) for each in readings), marked=True)
    ranks = [(s + d + i, s + d - n, n) for n, s, d, i in zip(*tally.columns, strict=True)]
    return readings[ranks.index(min(ranks))]


def _weights(output: list[str]) -> tuple[int, int, int]:
    """Return the costs of an insertion, a deletion and a substitution.

    A total's digits count the edits, the output words that are no hits, and the substitutions.
    """
    base = len(output) + 1
    # The last digit only breaks ties, and with it a longer output overflows 64 bits.
    miss, substitution = (base, 1) if base <= 12_000 else (1, 0)
    edit = base * miss
    return edit + miss, edit, edit + miss + substitution


def _count_readings(items: list[Item]) -> int:
    return prod(sum(map(_count_readings, item)) for item in items if not isinstance(item, str))


def _readings(items: list[Item]) -> list[list[str]]:
    readings: list[list[str]] = [[]]
    for item in items:
        if isinstance(item, str):
            for reading in readings:
                reading.append(item)
        else:
            endings = [ending for branch in item for ending in _readings(branch)]
            readings = [reading + ending for reading in readings for ending in endings]
    return readings
