"""Pair files whose names differ by a constant prefix or suffix: `c1_reference`, `c1_transcript`."""

import re
from itertools import takewhile

_TOKEN = re.compile(r"\d+|[^\W\d_]+|.", re.DOTALL)


def renamed(ids: list[str], references: list[str]) -> list[str] | None:
    """Return the ids under the references' names, or `None` unless each has its own partner."""
    ours, theirs = ([_TOKEN.findall(key) for key in side] for side in (ids, references))
    if len(ours) == len(theirs) == 1:
        first, second = (re.split(r"[-_. ]", side[0]) for side in (ids, references))
        is_same = first[0] == second[0] or first[-1] == second[-1]
        numbers = (re.findall(r"\d+", side[0]) for side in (ids, references))
        return references if is_same and next(numbers) == next(numbers) else None
    (our_affix, our_cores), (their_affix, their_cores) = _split(ours), _split(theirs)
    # `day1_a` is not `day2_a`.
    if re.sub(r"\d+", "", our_affix) == re.sub(r"\d+", "", their_affix):
        return None
    by_core = dict(zip(their_cores, references, strict=True))
    if len(by_core) < len(references) or len(set(our_cores)) < len(ids):
        return None
    if not by_core.keys() >= set(our_cores):
        return None
    return [by_core[core] for core in our_cores]


def _split(names: list[list[str]]) -> tuple[str, list[str]]:
    """Return what all names start and end with, and what is left of each."""
    start = _shared(names)
    rests = [name[len(start) :] for name in names]
    end = _shared([rest[::-1] for rest in rests])
    cores = ["".join(rest[: len(rest) - len(end)]) for rest in rests]
    return "".join(start) + "*" + "".join(end[::-1]), cores


def _shared(names: list[list[str]]) -> list[str]:
    columns = zip(*names, strict=False)
    return [tokens[0] for tokens in takewhile(lambda tokens: len(set(tokens)) == 1, columns)]
