"""Decide whether lines of text carry ids. The wrong answer would change the score silently."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from harness.formats import trn
from harness.formats.files import File, split_name
from harness.formats.names import looks_like_id
from harness.formats.source import Side
from harness.pairing.ids import share_an_id
from harness.transcripts.errors import HarnessError, first_few

_SAMPLE = 500


@dataclass(frozen=True)
class Other:
    """What is known of the file on the other side."""

    count: int = 0
    ids: list[str] | None = None
    texts: list[str] | None = None
    """Its references, or its lines if its format is not yet decided."""
    is_recording: bool = False
    """Whether it is one recording, named by its file."""
    has_times: bool = False
    """Whether it has a time for each word, and so can be cut to fit any segments."""


def text_format(file: File, side: Side, other: Callable[[], Other]) -> str:
    """One of trn, kaldi, lines and recording, or a refusal that names the flag."""
    lines = [line for _, line in file.filled_lines()]
    keys = _first_words(lines)
    has_text = keys != lines
    coded = _share(keys, looks_like_id)
    plainly_keyed = coded == 1 and has_text and not _may_be_words(keys)
    unique = len(set(keys)) == len(keys)
    named_text = split_name(file.source.path) == ("text", "")
    if file.in_folder:
        keyed = named_text or (plainly_keyed and unique and len(keys) > 1)
        return "kaldi" if keyed else "recording"
    if not lines:
        return "lines"

    def unclear(format: str, ids: list[str]) -> HarnessError:
        flag = side.flag("format")
        return file.error(
            None,
            f"cannot tell whether {first_few(ids, 3)} are ids or words. "
            f"Say {flag} {format} for ids, or {flag} lines for words.",
        )

    ends = [trn.split(line) for line in lines[:_SAMPLE] if not line.startswith(";;")]
    tails = [end[0] for end in ends if end]
    if len(tails) > 0.8 * len(ends):
        if _share(tails, looks_like_id) > 0.8 or _among(tails, other().ids):
            return "trn"
        if not plainly_keyed and len(set(tails)) == len(ends) > 1:
            raise unclear("trn", tails)

    if side is Side.HYPOTHESIS and other().ids is None:
        # The references have no ids. If they start with such codes too, the codes are words.
        theirs = _share(_first_words(other().texts or []), looks_like_id)
        return "kaldi" if plainly_keyed and theirs < 0.5 else "lines"
    if plainly_keyed and not (side is Side.HYPOTHESIS and other().is_recording):
        return "kaldi"
    if _among(keys, other().ids):
        return "kaldi"
    if other().is_recording or other().ids == [split_name(file.name)[0]]:
        return "kaldi" if plainly_keyed and len(keys) == 1 else "recording"

    tabbed = _share(lines, lambda line: re.match(r"\S+\t", line) is not None) > 0.8
    if unique and (tabbed or named_text):
        return "kaldi"
    their_keys = _first_words(other().texts or [])
    shared = unique and len(keys) > 1 and sorted(keys) == sorted(their_keys)
    numbered = keys[0].isdigit() and _count_up(keys) and not _spoken_digits(lines)
    if has_text and ((shared and coded > 0.6) or (numbered and (shared or len(keys) >= 5))):
        return "kaldi"
    if coded > 0.6 or (has_text and _may_be_ids(keys, lines, their_keys if shared else None)):
        raise unclear("kaldi", keys)
    return "lines"


def _first_words(lines: list[str]) -> list[str]:
    return [words[0] for line in lines if (words := line.split(None, 1))]


def _share(values: list[str], test: Callable[[str], bool]) -> float:
    sample = values[:: len(values) // _SAMPLE + 1]
    return sum(map(test, sample)) / max(len(sample), 1)


def _among(keys: list[str], ids: list[str] | None) -> bool:
    """Whether the other file's ids are these words, and not just one of them by chance."""
    if not ids:
        return False
    if _share(keys, set(ids).__contains__) > 0.5:
        return True
    halves = (keys[: len(keys) // 2 + 1], keys[len(keys) // 2 :])
    return len(set(keys)) > 0.9 * len(keys) and all(share_an_id(half, ids) for half in halves)


def _may_be_words(keys: list[str]) -> bool:
    """A few lines that start with `COVID-19` or `B12`, unlike `S1` and `S2`."""
    shapes = {re.sub(r"\d+", "", key) for key in keys[:10]}
    return len(shapes) == len(keys) and all(
        re.fullmatch(r"[A-Z][A-Za-z]*-?\d{1,3}[A-Za-z]?|\d{5,6}", key) for key in keys
    )


def _count_up(keys: list[str]) -> bool:
    """1, 2, 3 or a, b, c, in any order."""
    if all(re.fullmatch(r"\d{1,9}", key) for key in keys):
        numbers = sorted(map(int, keys))
    elif all(len(key) == 1 for key in keys):
        numbers = sorted(ord(key.lower()) - ord("a") for key in keys)
    else:
        return False
    return numbers[0] in (0, 1) and all(b == a + 1 for a, b in pairwise(numbers))


def _spoken_digits(lines: list[str]) -> bool:
    return _share(lines, lambda line: line.replace(" ", "").isdigit()) == 1


def _may_be_ids(keys: list[str], lines: list[str], same_keys: list[str] | None) -> bool:
    """`same_keys`: the other file's first words, if they are the same ones."""
    if len(keys) == 1:
        return keys[0] in ("0", "1")
    if len(set(keys)) < 0.8 * len(keys):
        return False
    # `101` and `205`, or `utt-a` and `utt-b`, differ only where a counter would be.
    shapes = Counter(re.sub(r"\d+|(?<=-)\w+$|(?<=[a-z])[A-Z]$", "0", key) for key in keys)
    one_shape = shapes.most_common(1)[0][1] > 0.8 * len(keys)
    if _count_up(keys) or (one_shape and not _spoken_digits(lines)):
        return True
    return same_keys is not None and (same_keys != keys or len(keys) >= 20)
