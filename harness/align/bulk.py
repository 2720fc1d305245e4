"""The fewest edits of many texts at once, with NumPy and on several cores.

NumPy finds the words of a whole batch without making a string of each. As in `edits`, words are
told apart by 64-bit hashes.
"""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from harness.align.arrays import Codes, as_text
from harness.align.edits import LONG_TEXT, PASSAGE
from harness.align.pieces import ANCHOR_HITS, most_edits

Hashes = NDArray[np.uint64]

_THREADS = min(4, os.cpu_count() or 1)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SPACES = np.uint64(int.from_bytes(b" " * 8))
_FIRST_BYTES = np.array([256**n - 1 for n in range(9)], np.uint64)
_MOST_BLOCKS = 4
_SLOT_BITS = 15


def count_errors(
    texts: Callable[[slice], tuple[list[str], list[str]]], batches: Iterable[slice], by_word: bool
) -> tuple[int, int]:
    """Return the fewest edits and N of all batches. `texts` gives the two sides of one."""

    def count(rows: slice) -> tuple[int, int]:
        said, heard = texts(rows)
        if by_word:
            encoded = encode_words(said + heard)
            said, heard = encoded[: len(said)], encoded[len(said) :]
        lengths = list(map(len, said))
        if max(lengths) <= LONG_TEXT:
            return _edits(said, heard), sum(lengths)
        pairs, passage = zip(said, heard, strict=True), ANCHOR_HITS if by_word else PASSAGE
        return sum(_edits([a], [b], most_edits(a, b, passage)) for a, b in pairs), sum(lengths)

    with ThreadPoolExecutor(_THREADS) as pool:  # NumPy and `cpdist` let other threads run.
        errors, lengths = zip(*pool.map(count, batches), strict=True)
    return sum(errors), sum(lengths)


def _edits(said: list[str], heard: list[str], bound: int | None = None) -> int:
    return int(process.cpdist(said, heard, scorer=Levenshtein.distance, score_cutoff=bound).sum())


def encode_words(texts: list[str]) -> list[str]:
    """Return each text with one code point for each word. Its only white space is the space."""
    # The first word is the empty one, and the second the line break that parts the texts.
    data = " \n ".join([" ", *texts, " " * 8]).encode("utf-8", "surrogatepass")
    spaces = np.flatnonzero(np.frombuffer(data, np.uint8)[:-8] == ord(" "))
    encoded = as_text(_numbered(_hashes(data, spaces[:-1] + 1, np.diff(spaces) - 1)))
    return encoded.replace(encoded[0], "").split(encoded[1])[1:-1]


def _hashes(data: bytes, starts: Codes, sizes: Codes, blocks: int = _MOST_BLOCKS) -> Hashes:
    """Return 64 bits for each word, which is read in blocks of eight bytes."""
    if not blocks:
        places = zip(starts.tolist(), (starts + sizes).tolist(), strict=True)
        return np.array([hash(data[a:b]) for a, b in places], np.int64).view(np.uint64)
    hashes: Hashes = np.ndarray(len(data) - 7, "<u8", data, strides=1)[starts]
    hashes ^= _SPACES  # No byte of a word is 0 now, so the mask also marks where it ends.
    hashes &= _FIRST_BYTES.take(sizes, mode="clip")
    if len(longer := np.flatnonzero(sizes > 8)):
        rest = _hashes(data, starts.take(longer) + 8, sizes.take(longer) - 8, blocks - 1)
        hashes[longer] ^= rest * _MIXER
    hashes *= _MIXER
    return hashes ^ hashes >> np.uint64(32)


def _numbered(hashes: Hashes) -> Codes:
    """Return a small number for each hash: its slot in a table, unless another has taken that."""
    slots = (hashes >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
    table = np.empty(2**_SLOT_BITS, np.uint64)
    table[slots] = hashes
    others = np.flatnonzero(table.take(slots) != hashes)
    slots[others] = len(table) + np.unique(hashes[others], return_inverse=True)[1]
    return slots
