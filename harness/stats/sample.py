"""What the tests work on: a row of summed counts for each independent unit."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Ratio = Callable[..., tuple[Any, Any]]
"""Summed counts in, (numerator, denominator) out, for numbers and for arrays."""

SEED = 20040517
MAX_BLOCKS = 1000


def quotient(errors: Any, length: Any) -> tuple[Any, Any]:
    return errors, length


def rates(sums: NDArray[Any], ratio: Ratio) -> Floats:
    """Return the rate of each row. A draw without a denominator counts its numerator in full."""
    numerator, denominator = ratio(*sums.T.astype(np.float64))
    return np.asarray(numerator / np.maximum(denominator, 1))


def blocks(rows: Ints) -> Ints:
    """Return the rows that hold anything, in an order that depends on their values alone.

    Past `MAX_BLOCKS` they are dealt at random into that many blocks. Sums of independent units are
    independent too, so the tests stay valid, and their cost stops growing with the test set.
    """
    rows = rows[rows.any(axis=1)]
    rows = rows[np.lexsort(rows.T)]
    if len(rows) <= MAX_BLOCKS:
        return rows
    dealt = rows[np.random.default_rng(SEED).permutation(len(rows))]
    starts = np.arange(MAX_BLOCKS) * len(rows) // MAX_BLOCKS
    return np.asarray(np.add.reduceat(dealt, starts))
