"""Word lists, kept as text files of `[section]` headings, rows and `#` comments."""

from functools import cache
from pathlib import Path


@cache
def _sections(file: str) -> dict[str, str]:
    text = Path(__file__).with_name(f"{file}.txt").read_text(encoding="utf-8")
    text = "\n".join(line for line in text.split("\n") if not line.startswith("#"))
    return dict(section.split("]\n", 1) for section in f"\n{text}".split("\n[")[1:])


def word_set(file: str, section: str) -> frozenset[str]:
    return frozenset(_sections(file)[section].split())


def rows(file: str, section: str) -> list[str]:
    """A section's rows, which end at a semicolon or with the line."""
    found = _sections(file)[section].replace("\n", ";").split(";")
    return [row for row in map(str.strip, found) if row]


def mapping(file: str, section: str) -> dict[str, str]:
    """Rows such as `a, b = c`, as `{"a": "c", "b": "c"}`."""
    pairs = (row.split(" = ") for row in rows(file, section))
    return {key: value for keys, value in pairs for key in keys.split(", ")}
