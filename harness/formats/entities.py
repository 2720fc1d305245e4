"""The `entities` field: names and terms, each perhaps with its class."""

import re

from harness.formats.table import Cells
from harness.formats.values import as_key, as_list
from harness.transcripts.model import ENTITIES, ENTITY_CLASSES

_TEXT_KEYS = ("text", "value", "word", "name", "mention", "entity")
_CLASS_KEYS = ("class", "type", "label", "entity_type", "entity_group", "category", "kind", "tag")


def entity_fields(column: Cells) -> dict[str, Cells]:
    """Return the field of entities and, if any has a class, the parallel field of classes."""
    rows = list(map(_mentions, column))
    fields: dict[str, Cells] = {ENTITIES: [row and [text for text, _ in row] for row in rows]}
    if any(kind for row in rows for _, kind in row or ()):
        fields[ENTITY_CLASSES] = [row and [kind for _, kind in row] for row in rows]
    return fields


def _mentions(cell: object) -> list[tuple[str, str]] | None:
    items = as_list(cell)
    if items is None and isinstance(cell, str) and cell.strip():
        # Python's own spelling of a list, or words with a separator.
        quoted = re.findall(r"'([^']*)'|\"([^\"]*)\"", cell) if cell[:1] == "[" else []
        items = [*map("".join, quoted)] or re.split(r"[;|]|,(?!\d)", cell)
    if items is None:
        return None
    return [(text, kind) for item in items for text, kind in _classified(item) if text]


def _classified(item: object) -> list[tuple[str, str]]:
    """Read a text, `[text, class]`, `{"text", "type"}`, `{class: [texts]}` or `{text: class}`."""
    if isinstance(item, list):
        return [(as_key(item[0]), as_key(item[-1]) if item[1:] else "")] if item else []
    if not isinstance(item, dict):
        return [(as_key(item).strip(), "")]
    text, kind = (
        next((as_key(item[key]) for key in keys if key in item), "")
        for keys in (_TEXT_KEYS, _CLASS_KEYS)
    )
    if text:
        return [(text.strip(), kind)]
    return [
        (as_key(each), key) if isinstance(value, list) else (key, as_key(value))
        for key, value in item.items()
        for each in (value if isinstance(value, list) else [value])
    ]
