"""Which normalized words came from a part of the raw text."""

from bisect import bisect_right
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from harness.scoring.batches import Words

TextSpan = tuple[int, int]


def word_ranges(spans: list[TextSpan], text: str, said: list[str], words: Words) -> list[range]:
    """Return, for each span of `text`, the positions in `said` of the words that it gave."""
    if not spans:
        return []
    cuts = sorted({0, len(text), *(end for span in spans for end in span)})
    pieces = [words(text[start:stop]) for start, stop in pairwise(cuts)]
    before = dict(zip(cuts, accumulate(map(len, pieces), initial=0), strict=True))
    ranges = [range(before[start], before[stop]) for start, stop in spans]
    cut_up = [word for piece in pieces for word in piece]
    if cut_up == said:
        return ranges
    # A cut changed how its neighbours are normalized, as one between "$" and "5" does.
    steps = list(Levenshtein.opcodes(cut_up, said, score_hint=64))
    starts = [step.src_start for step in steps]

    def moved(position: int) -> range:
        """Return the same word in `said`, or all the words between the unchanged ones around it."""
        first = last = bisect_right(starts, position) - 1
        if steps[first].tag == "equal":
            position += steps[first].dest_start - starts[first]
            return range(position, position + 1)
        while first and steps[first - 1].tag != "equal":
            first -= 1
        while last + 1 < len(steps) and steps[last + 1].tag != "equal":
            last += 1
        return range(steps[first].dest_start, steps[last].dest_end)

    return [range(moved(each[0]).start, moved(each[-1]).stop) if each else each for each in ranges]
