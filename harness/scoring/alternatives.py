"""Choose the reading of a reference with alternatives that fits the output best."""

from collections.abc import Callable
from math import prod

from rapidfuzz.distance import Levenshtein

from harness import scoring
from harness.transcripts.notation import Item, has_notation, parse

_MOST_READINGS = 256
_MOST_CELLS = 20_000_000


def best_reference(
    reference: str, hypothesis_words: list[str], words: Callable[[str], list[str]]
) -> str:
    """Return the text of the reading with the fewest edits, then most hits, then fewest words.

    `words` is the normalizer. It sees whole readings, since "twenty { five / six }" holds numbers
    that neither part does.
    """
    if not has_notation(reference):
        return reference
    items = parse(reference)
    count, weights = _count_readings(items), _weights(hypothesis_words)
    if count > _MOST_READINGS or count * len(hypothesis_words) ** 2 > _MOST_CELLS:
        return " ".join(scoring.lattice.search(items, hypothesis_words, words, weights))
    codes = {word: n for n, word in enumerate(hypothesis_words, 1)}
    output = [codes[word] for word in hypothesis_words]

    def cost(reading: str) -> int:
        coded = [codes.get(word, 0) for word in words(reading)]
        return Levenshtein.distance(coded, output, weights=weights)

    return min(map(" ".join, _readings(items)), key=cost)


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
