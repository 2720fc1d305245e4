"""The `entities` field: names and terms, each perhaps with its class and its place in the text."""

import re
from typing import NamedTuple

from harness.formats.table import Cells, Record
from harness.formats.values import as_key, as_list
from harness.transcripts.model import ENTITIES, ENTITY_CLASSES, ENTITY_STARTS

_TEXT_KEYS = ("text", "value", "word", "name", "mention", "filler", "entity")
_CLASS_KEYS = ("class", "type", "label", "entity_type", "entity_group", "category", "kind", "tag")


class _Mention(NamedTuple):
    text: str
    kind: str = ""
    start: int | None = None


def entity_fields(column: Cells, transcripts: Cells) -> dict[str, Cells]:
    """Return the field of entities and, where any are given, those of their classes and starts."""
    rows = [_mentions(cell, str(said)) for cell, said in zip(column, transcripts, strict=True)]
    fields: dict[str, Cells] = {ENTITIES: [row and [each.text for each in row] for row in rows]}
    if any(each.kind for row in rows for each in row or ()):
        fields[ENTITY_CLASSES] = [row and [each.kind for each in row] for row in rows]
    if any(each.start is not None for row in rows for each in row or ()):
        fields[ENTITY_STARTS] = [row and [as_key(each.start) for each in row] for row in rows]
    return fields


def as_items(cell: object) -> list[object] | None:
    """Return a cell's list, which may be words with a separator."""
    items = as_list(cell)
    if items is None and isinstance(cell, str) and cell.strip():
        return [item.strip() for item in re.split(r"[;|]|,(?!\d)", cell)]
    return items


def _mentions(cell: object, said: str) -> list[_Mention] | None:
    items = as_items(cell)
    if items is None:
        return None
    return [each for item in items for each in _read(item, said) if each.text]


def _read(item: object, said: str) -> list[_Mention]:
    """Read a text, `[text, class]`, spaCy's `[start, end, class]` or an object."""
    if isinstance(item, dict):
        return _from_object(item, said)
    if not isinstance(item, list | tuple):
        return [_Mention(as_key(item))]
    if len(item) == 3 and type(item[0]) is type(item[1]) is int:
        return [_Mention(said[item[0] : item[1]], as_key(item[2]), item[0])]
    return [_pair(as_key(item[0]), as_key(item[-1]) if item[1:] else "", said)] if item else []


def _from_object(item: Record, said: str) -> list[_Mention]:
    """Read `{"text", "type"}`, `{"start", "end", "type"}`, `{class: texts}` or `{text: class}`."""
    text, kind = (
        next((as_key(item[key]) for key in keys if key in item), "")
        for keys in (_TEXT_KEYS, _CLASS_KEYS)
    )
    start, end = (item.get(key, item.get(f"{key}_char")) for key in ("start", "end"))
    if type(start) is int and type(end) is int and text in ("", said[start:end]):
        return [_Mention(said[start:end], kind, start)]
    if kind or (text and len(item) == 1) or "text" in item:
        return [_Mention(text, kind)]
    return [
        _Mention(as_key(each), key) if isinstance(value, list) else _pair(key, as_key(each), said)
        for key, value in item.items()
        for each in (value if isinstance(value, list) else [value])
    ]


def _pair(text: str, kind: str, said: str) -> _Mention:
    """Return a text and its class, which are swapped if only the second was said."""
    is_swapped = kind and kind in said and text not in said
    return _Mention(kind, text) if is_swapped else _Mention(text, kind)
