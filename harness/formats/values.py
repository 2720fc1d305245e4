"""Turn a column's cells into ids, transcripts, seconds or metadata, whatever the format."""

import ast
import math
import re
from collections.abc import Callable
from datetime import date, time, timedelta
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

import msgspec

from harness.formats.table import Cells, Table
from harness.transcripts.model import Value

T = TypeVar("T")

_ABSENT = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+|,\d{1,2})?(?:[eE][-+]?\d{1,2})?")
_CLOCK = re.compile(r"(?:(\d{1,6}):)?(\d{1,6}):(\d\d(?:[.,]\d+)?)")
_PYTHON_START = re.compile(r"""[\[{(]+(?:'|"[^"]*", ')""")
_LONGEST_PYTHON = 10**6


def as_texts(table: Table, name: str) -> list[str]:
    column = table.columns[name]
    if set(map(type, column)) <= {str}:
        return column
    texts = list(map(_written, column))
    if None in texts:
        row = texts.index(None)
        key = f" of {table.columns['id'][row]!r}" if "id" in table.columns else ""
        if _scalar(column[row]) is None and not isinstance(column[row], list | dict):
            problem = 'is null, missing or an error. Write an empty text ("") for no words'
        else:
            problem = f"is {str(column[row])[:40]}, not text. Store it as text"
        raise table.error(row, f"{name!r}{key} {problem}.")
    return [text or "" for text in texts]


def as_ids(table: Table, name: str) -> list[str]:
    column = table.columns[name]
    if set(map(type, column)) != {str}:
        column = list(map(as_key, column))
    ids = list(map(str.strip, column))
    if "" in ids:
        raise table.error(ids.index(""), f"no id in {name!r}. Give the row one, or delete it.")
    return ids


def as_key(cell: object) -> str:
    """Return a name or a number as text, and "" for anything else."""
    return as_path(cell) or (_written(cell) or "").strip()


def as_path(cell: object) -> str | None:
    """Return the path in a cell. Hugging Face's audio column holds it in an object."""
    path = cell.get("path") if isinstance(cell, dict) else cell
    return path.strip() or None if isinstance(path, str) else None


def as_paths(column: Cells) -> list[str | None]:
    if set(map(type, column)) == {str}:
        return [path or None for path in map(str.strip, column)]
    return list(map(as_path, column))


def as_seconds(table: Table, name: str) -> list[float | None]:
    column = table.columns[name]
    if set(map(type, column)) == {float} and min(column) >= 0 and math.isfinite(sum(column)):
        return column
    points = any(isinstance(cell, str) and re.search(r"\.\d+$", cell) for cell in column)
    seconds = []
    for row, cell in enumerate(column):
        try:
            seconds.append(_seconds(cell, points))
        except (ValueError, TypeError, OverflowError) as error:
            raise table.error(
                row, f"{name!r} is {str(cell)[:40]!r}. Write a number such as 1.5, or nothing."
            ) from error
    return seconds


def as_metadata(column: Cells) -> list[Value]:
    """Return plain values that are the same whichever format the column came from."""
    return _each_distinct(column, _scalar)


def as_numbers(column: list[Value]) -> list[Value]:
    """Return a column of text as numbers if every value is one, unlike `007`. Else return it."""
    texts = {cell for cell in column if isinstance(cell, str)}
    if not texts or not all(_NUMBER.fullmatch(x) or x.lower() in _ABSENT for x in texts):
        return column
    numbers = {x: _scalar(float(x.replace(",", "."))) for x in texts if x.lower() not in _ABSENT}
    return [numbers.get(c) if isinstance(c, str) else c for c in column] if numbers else column


def as_list(cell: object) -> list[Any] | None:
    """Return the list that a cell holds, also as JSON or as pandas writes it into a CSV.

    An object is a list of one.
    """
    if isinstance(cell, str) and cell.startswith(("[", "{")):
        is_python = _PYTHON_START.match(cell) and len(cell) < _LONGEST_PYTHON
        cell = re.sub(r"""(?<=['"])\s+(?=['"])""", ",", cell) if is_python else cell  # NumPy's
        try:
            cell = ast.literal_eval(cell) if is_python else msgspec.json.decode(cell)
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return None
    return [cell] if isinstance(cell, dict) else cell if isinstance(cell, list) else None


def _each_distinct(column: Cells, convert: Callable[[Any], T]) -> list[T]:
    kinds = set(map(type, column))
    # True and 1 are one key of a dict, lists are none, and floats seldom repeat.
    if kinds & {list, dict} or kinds == {float} or (bool in kinds and kinds & {int, float}):
        return list(map(convert, column))
    return list(map(cache(convert), column))


def _written(cell: object) -> str | None:
    """Return a string as it is, a number as text, and `None` for anything else."""
    if isinstance(cell, str):
        return cell
    value = _scalar(cell) if type(cell) in (int, float) else None
    return None if value is None else str(value)


def _scalar(cell: object) -> Value:
    if isinstance(cell, str):
        text = cell.strip()
        if text.endswith(".0") and text[:-2].isdigit():
            return text[:-2]
        return {"true": True, "false": False}.get(text.lower(), text or None)
    if isinstance(cell, (float, Decimal)):
        number = float(cell)
        if not math.isfinite(number):
            return None
        return int(number) if number.is_integer() and abs(number) < 2**53 else number
    if isinstance(cell, int):
        return cell if abs(cell) < 2**63 else str(cell)
    if isinstance(cell, date | time | timedelta):
        return str(cell).removesuffix(" 00:00:00")
    return None


def _seconds(cell: Any, points: bool) -> float | None:
    """Return a cell as seconds. If its column has decimal `points`, `1,234` is refused."""
    if isinstance(cell, timedelta):
        cell = cell.total_seconds()
    if isinstance(cell, str | time):
        text = re.sub(r"\s", "", str(cell).lower())
        if text in _ABSENT:
            return None
        if clock := _CLOCK.fullmatch(text):
            return (
                3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3].replace(",", "."))
            )
        text = text.removesuffix("sec").removesuffix("s")
        if text.rfind(",") > text.rfind("."):
            if points and re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
                raise ValueError(text)
            text = text.replace(".", "").replace(",", ".")
        cell = text.replace(",", "")
    if cell is None or math.isnan(number := float(cell)):
        return None
    if not 0 <= number < math.inf:
        raise ValueError(cell)
    return number
