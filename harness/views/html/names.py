"""Shortening names so that they still differ."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

LABEL_CHARACTERS = 16

_ABSOLUTE = re.compile(r"/|[A-Za-z]:[\\/]|\\\\")
_TOKEN = re.compile(r"[^\W_]+|.", re.DOTALL)


def short_paths(names: Iterable[str]) -> dict[str, str]:
    """Return the shortest end of each absolute path that no other of the names has."""
    parts = {name: re.split(r"[\\/]+", name.rstrip("\\/")) for name in names}
    short = {name: 1 for name in parts if _ABSOLUTE.match(name)}
    while True:
        owners: dict[str, list[str]] = {}
        for name, own in parts.items():
            owners.setdefault("/".join(own[-short.get(name, 0) :]), []).append(name)
        clashing = [name for same in owners.values() if same[1:] for name in same if name in short]
        longer = {name: short[name] + 1 for name in clashing if short[name] < len(parts[name]) - 1}
        if not longer:
            return {name: end for end, same in owners.items() for name in same if name in short}
        short |= longer


def chart_labels(names: Iterable[str]) -> dict[str, str]:
    """Return a short label for each name. What long names share gives way to what differs."""
    names = list(dict.fromkeys(names))
    if all(len(name) <= LABEL_CHARACTERS for name in names):
        return {name: name for name in names}
    labels = {name: _cut(name) for name in names}
    for label in set(labels.values()):
        if len(same := [name for name in names if labels[name] == label]) > 1:
            labels |= _differing_parts(same)
    return labels


def _differing_parts(names: list[str]) -> dict[str, str]:
    tokens = [_TOKEN.findall(name) for name in names]
    start = _shared(tokens)
    end = _shared(each[start:][::-1] for each in tokens)
    # As far as there is room, what stands before the difference stays, to make sense of it.
    while start > 1 and _longest(tokens, start - 1, end) <= LABEL_CHARACTERS - 2:
        start -= 1
    parts = ["".join(each[start : len(each) - end]) for each in tokens]
    if not (start or end):  # They differ within one long token.
        start = _shared(names)
        parts = [name[start:][: LABEL_CHARACTERS - 2] for name in names]
    labels = chart_labels(parts)
    return {
        name: "…" * bool(start) + labels[part] + "…" * bool(end)
        for name, part in zip(names, parts, strict=True)
    }


def _longest(tokens: list[list[str]], start: int, end: int) -> int:
    return max(sum(map(len, each[start : len(each) - end])) for each in tokens)


def _shared(sequences: Iterable[Sequence[str]]) -> int:
    """Return the length of the start that all sequences have in common."""
    columns = zip(*sequences, strict=False)
    return sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, columns))


def _cut(name: str) -> str:
    half = LABEL_CHARACTERS // 2
    return name if len(name) <= LABEL_CHARACTERS else f"{name[: half - 1]}…{name[-half:]}"
