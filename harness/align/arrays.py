"""Many strings as one array."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.int64]


def code_points(texts: Iterable[str]) -> NDArray[np.int32]:
    """Return the code points of all the texts, one text after the other."""
    return np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<i4")


def as_text(codes: NDArray[Any]) -> str:
    return codes.astype("<i4").tobytes().decode("utf-32-le", "surrogatepass")


def as_texts(codes: NDArray[Any], lengths: Codes) -> list[str]:
    """Return texts of these lengths from their code points."""
    whole = as_text(codes)
    return [whole[start:stop] for start, stop in pairwise([0, *lengths.cumsum().tolist()])]
