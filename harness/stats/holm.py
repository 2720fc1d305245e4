"""Holm's correction for several tests."""

from collections.abc import Sequence


def significant(p_values: Sequence[float], levels: Sequence[float]) -> list[bool]:
    """Return which tests reject, each held to its own level, corrected for all of them."""
    count = len(p_values)
    rejected = [False] * count
    for rank, test in enumerate(sorted(range(count), key=lambda n: p_values[n] / levels[n])):
        if p_values[test] > levels[test] / (count - rank):
            break
        rejected[test] = True
    return rejected
