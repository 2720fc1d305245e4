"""The best one-to-one pairing of rows and columns, by the Hungarian method.

SciPy has it too, but importing SciPy takes longer than scoring ten hours of calls.
"""

from collections.abc import Sequence
from math import inf


def best_pairs(gains: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """Return the (row, column) pairs with the largest total gain, without those that gain 0."""
    if not gains or not gains[0]:
        return []
    if len(gains) > len(gains[0]):
        return sorted((row, column) for column, row in best_pairs(list(zip(*gains, strict=True))))
    owners: dict[int, int] = {}
    row_prices, column_prices = [0.0] * len(gains), [0.0] * len(gains[0])
    for row in range(len(gains)):
        _add_row(row, gains, owners, row_prices, column_prices)
    return sorted((row, column) for column, row in owners.items() if gains[row][column])


def _add_row(
    new: int,
    gains: Sequence[Sequence[int]],
    owners: dict[int, int],
    row_prices: list[float],
    column_prices: list[float],
) -> None:
    """Give `new` a column, moving other rows along the chain that loses least."""
    unreached = dict.fromkeys(range(len(column_prices)), inf)
    reached: dict[int, float] = {}
    came_from: dict[int, int] = {}
    row, column, loss = new, -1, 0.0
    while True:
        for other, known in unreached.items():
            through = loss + row_prices[row] + column_prices[other] - gains[row][other]
            if through < known:
                unreached[other], came_from[other] = through, column
        column = min(unreached, key=unreached.__getitem__)
        loss = unreached.pop(column)
        if column not in owners:
            break
        reached[column], row = loss, owners[column]
    row_prices[new] -= loss
    for other, known in reached.items():
        row_prices[owners[other]] -= loss - known
        column_prices[other] += loss - known
    while column >= 0:
        owners[column] = owners.get(came_from[column], new)
        column = came_from[column]
