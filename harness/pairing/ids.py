"""Pair the ids of two files, where one may say `a`, and the other `clips/a.wav`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from harness.transcripts.errors import HarnessError, first_few
from harness.transcripts.model import AUDIO_SUFFIX

_OFFSET = re.compile(r"@[\d.]+$")
_SPEAKER_FOLDER = re.compile(r"(?:s|p|id)?\d+|(?:spk|speaker).+", re.IGNORECASE)
_AUDIO_FOLDER = re.compile(r"audio|clip|data|wav|flac|mp3|out|te?mp|test", re.IGNORECASE)

_Parts = tuple[str, ...]
"""The file's name without its audio suffix, then its folders from the innermost outwards."""


def match_ids(
    reference_ids: list[str], hypothesis_ids: list[str], *, caseless: bool = False
) -> list[int | None]:
    """Return the index of each reference's hypothesis, or `None`. No index occurs twice."""
    if reference_ids == hypothesis_ids:
        return list(range(len(reference_ids)))
    index = {key: n for n, key in enumerate(hypothesis_ids)}
    matches = [index.pop(key, None) for key in reference_ids]
    if not index or None not in matches:
        return matches

    free = set(index.values())
    references = [_parts(key, caseless) for key in reference_ids]
    hypotheses = [_parts(key, caseless) for key in hypothesis_ids]
    references, hypotheses = _as_whole(references, hypotheses), _as_whole(hypotheses, references)
    telling = _telling_folders(references), _telling_folders(hypotheses)
    for left, right in _candidates(references, hypotheses):
        if free.isdisjoint(right) or all(matches[n] is not None for n in left):
            continue
        if len(left) > 1 or len(right) > 1:
            raise HarnessError(
                f"ambiguous ids: the reference has {first_few([reference_ids[n] for n in left])} "
                f"and the hypothesis {first_few([hypothesis_ids[n] for n in right])}. "
                "Write the same ids in both files."
            )
        if _same_file(references[left[0]], hypotheses[right[0]], *telling):
            matches[left[0]] = right[0]
    return matches


def share_an_id(left: Sequence[str], right: Sequence[str]) -> bool:
    """Whether two columns name any of the same utterances."""
    if not set(left).isdisjoint(right):
        return True
    return not set(map(_name, left)).isdisjoint(map(_name, right))


def _name(key: str) -> str:
    return _OFFSET.sub("", _parts(key, caseless=True)[0])


def _parts(key: str, caseless: bool) -> _Parts:
    # macOS stores file names decomposed.
    key = unicodedata.normalize("NFC", AUDIO_SUFFIX.sub("", key)).replace("\\", "/")
    parts = (key.casefold() if caseless else key).removeprefix("./").split("/")
    return tuple(reversed(parts))


def _as_whole(ids: list[_Parts], others: list[_Parts]) -> list[_Parts]:
    """Drop the offsets, if each file has one segment and the other side names only files."""
    if not any("@" in parts[0] for parts in ids) or any("@" in parts[0] for parts in others):
        return ids
    whole = [(_OFFSET.sub("", parts[0]), *parts[1:]) for parts in ids]
    return whole if len(set(whole)) == len(whole) else ids


def _candidates(
    references: list[_Parts], hypotheses: list[_Parts]
) -> Iterator[tuple[list[int], list[int]]]:
    """Yield groups of ids with one file name, split by their folders as far as those go."""
    stack = [(0, list(range(len(references))), list(range(len(hypotheses))))]
    while stack:
        depth, left, right = stack.pop()
        if depth and len(left) == len(right) == 1:
            yield left, right
            continue
        lefts, rights = _split(references, left, depth), _split(hypotheses, right, depth)
        if (None in lefts) != (None in rights):
            yield left, right  # An id that ends here fits every longer one.
            continue
        for part, group in lefts.items():
            if part is None:
                yield group, rights[None]
            elif part in rights:
                stack.append((depth + 1, group, rights[part]))


def _split(ids: list[_Parts], members: Iterable[int], depth: int) -> dict[str | None, list[int]]:
    groups: dict[str | None, list[int]] = defaultdict(list)
    for n in members:
        groups[ids[n][depth] if depth < len(ids[n]) else None].append(n)
    return groups


def _telling_folders(ids: list[_Parts]) -> set[str]:
    """Return the folders below the one that holds all files. They may stand for speakers."""
    folders = list({parts[:0:-1] for parts in ids})
    root = len(list(takewhile(lambda level: len(set(level)) == 1, zip(*folders, strict=False))))
    return {name for folder in folders for name in folder[root:]}


def _same_file(
    left: _Parts, right: _Parts, left_telling: set[str], right_telling: set[str]
) -> bool:
    """Whether two paths with one file name differ only in where the corpus is kept."""
    for depth, (ours, theirs) in enumerate(zip(left, right, strict=False)):
        if ours == theirs:
            continue
        if ours in right_telling or theirs in left_telling:
            return False
        if ours in left_telling and theirs in right_telling:
            return False
        # Each side has one folder, so only their names show whether they are speakers.
        if depth == 1 and _SPEAKER_FOLDER.fullmatch(ours) and _SPEAKER_FOLDER.fullmatch(theirs):
            return False
        return not len(left) == len(right) == 2 or bool(_AUDIO_FOLDER.search(f"{ours}/{theirs}"))
    return True
