"""Decode JSON text, within the limit on nesting."""

import json
from typing import Any

import msgspec

from harness.formats.files import File
from harness.transcripts import limits
from harness.transcripts.errors import HarnessError

_decoder = msgspec.json.Decoder()


def decode(text: str, file: File, line: int) -> Any:
    """Return one value. `line` is where `text` starts in the file."""
    try:
        try:
            value = _decoder.decode(text)
        except msgspec.DecodeError:
            # Python writes NaN, which is not JSON. Its own parser also says where a fault is.
            value = json.loads(text)
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise file.error(
            line + error.lineno - 1,
            f"not valid JSON at column {error.colno}, near "
            f"{text[max(error.pos - 20, 0) : error.pos + 20]!r} ({error.msg}). Repair the line.",
        ) from error
    except UnicodeEncodeError as error:
        half = f"\\u{ord(error.object[error.start]):x}"
        raise file.error(
            line + text.count("\n", 0, max(text.lower().find(half), 0)),
            f"{half} is a lone surrogate, half of a character. Remove or complete it.",
        ) from error
    except RecursionError as error:
        raise _too_deep(file, line) from error
    except ValueError as error:
        raise file.error(line, "a number has too many digits. Put it in quotes.") from error
    if _is_too_deep([value]):
        raise _too_deep(file, line)
    return value


def decode_lines(block: str, file: File, first: int) -> tuple[list[Any], range | list[int]]:
    """Return the value on each line that is not blank, and the numbers of those lines."""
    count = block.count("\n") + (not block.endswith("\n"))
    try:
        values = _decoder.decode_lines(block)
        flat = "[" not in block and block.count("{") == count
        if len(values) == count and (flat or not _is_too_deep(values)):
            return values, range(first, first + count)
    except (msgspec.DecodeError, RecursionError):
        pass  # Going line by line finds the one at fault.
    lines = {n: line for n, line in enumerate(block.split("\n"), first) if line.strip()}
    return [decode(line, file, n) for n, line in lines.items()], list(lines)


def _is_too_deep(values: list[Any]) -> bool:
    level: list[Any] = [values]
    for _ in range(limits.JSON_DEPTH + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return False
    return True


def _too_deep(file: File, line: int) -> HarnessError:
    return file.error(
        line, f"JSON is nested deeper than the limit of {limits.JSON_DEPTH}. Flatten it."
    )
