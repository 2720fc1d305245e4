"""icefall's `recogs-*.txt`: for each id, a line `id: ref=[...]` and a line `id: hyp=[...]`."""

import ast
import re

from harness.formats.files import File
from harness.formats.table import Table, from_rows

_LINE = re.compile(r"(.+?):\s(ref|hyp|timestamp_ref|timestamp_hyp)=(.*)")
_SIMPLE_WORD = r"""(?:'[^'"\\]*+'|"[^"\\ ]*+")"""
_SIMPLE_LIST = re.compile(rf"\[{_SIMPLE_WORD}(?:, {_SIMPLE_WORD})*+\]")
_BETWEEN = re.compile(r"""['"], ['"]""")
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")


def recognizes(file: File) -> bool:
    return _LINE.fullmatch(file.head[0].strip()) is not None


def read(file: File) -> Table:
    rows: list[list[object]] = []
    for number, line in file.filled_lines():
        match = _LINE.fullmatch(line)
        if not match:
            raise file.error(
                number, "expected `id: ref=[...]` or `id: hyp=[...]`. Repair the line."
            )
        key, kind, value = match.groups()
        if kind in ("ref", "hyp"):
            place = 2 if kind == "ref" else 3
            if not rows or rows[-1][1] != key or rows[-1][place] is not None:
                rows.append([number, key, None, None])
            rows[-1][place] = _text(value, file, number)
    return from_rows("icefall", file, ("id", "ref", "hyp"), rows)


def _text(value: str, file: File, number: int) -> str:
    """Return the words of a Python list. Some recipes write plain text instead."""
    if _SIMPLE_LIST.fullmatch(value):
        return _BETWEEN.sub(" ", value[2:-2])
    if not re.match(r"\[\s*(?:['\"\]]|$)", value):
        return value
    try:
        if not re.fullmatch(r"\[[\s,]*\]", _STRING.sub("", value)):
            raise ValueError(value)
        words = _STRING.findall(value)
        return " ".join(ast.literal_eval(word) if "\\" in word else word[1:-1] for word in words)
    except (ValueError, SyntaxError) as error:
        raise file.error(number, "expected a list such as ['GO', 'HOME']. Repair it.") from error
