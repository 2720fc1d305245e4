"""Choose the columns that hold the text and the id."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from harness.formats import names
from harness.formats.names import AUDIO_SUFFIX
from harness.formats.source import Side, Source
from harness.formats.table import Column, Table
from harness.formats.values import as_ids, as_seconds
from harness.transcripts.errors import HarnessError, first_few, unknown
from harness.transcripts.model import DURATION, END, ENTITIES, PROCESSING_TIME, SPEAKER, START

_WORD = re.compile(r"[\u0e00-\u0eff\u2e80-\u9fff]|\w+")
_NEVER_IDS = (SPEAKER, DURATION, PROCESSING_TIME, ENTITIES, START, END)


def named(table: Table, wanted: Iterable[str]) -> list[str]:
    """The table's columns with one of these names, in the order of the names."""
    folded = [(names.fold(column), column) for column in table.columns]
    return [column for name in wanted for fold, column in folded if fold == name]


def find(table: Table, name: str, source: Source) -> str:
    """The column that a flag names."""
    if name in table.columns:
        return name
    for column in named(table, [names.fold(name)]):
        return column
    raise unknown("field", name, table.columns, source.name)


def text_column(table: Table, source: Source, side: Side, references: Sequence[str] = ()) -> str:
    """`references` are the other side's texts, when the table is a hypothesis."""
    if source.text_field:
        return find(table, source.text_field, source)
    if table.text_field:
        return table.text_field
    tiers = [names.REFERENCE, names.EITHER, names.MAYBE_REFERENCE, names.OUTPUT]
    if side is Side.HYPOTHESIS:
        tiers = [names.OUTPUT, names.MAYBE_OUTPUT, names.EITHER, names.REFERENCE]
    found = next(filter(None, (_holding_text(table, named(table, tier)) for tier in tiers)), [])
    flag = side.flag("text-field")
    if not found:
        raise HarnessError(
            f"{source.name}: no transcript among the fields {first_few(list(table.columns), 12)}. "
            f"Name its field with {flag}, or add a header with a column 'text'."
        )
    beside = named(table, names.REFERENCE) if side is Side.HYPOTHESIS else []
    if beside and re.search("normalized|raw", names.fold(found[0])):
        raise HarnessError(
            f"{source.name}: {found[0]!r} may be another spelling of {beside[0]!r}, and no output. "
            f"Name the field that holds the recognizer's output with {flag}."
        )
    first = table.columns[found[0]]
    rivals = [name for name in found[1:] if table.columns[name] != first]
    rivals += _unnamed_rivals(table, found[0], side, references)
    if rivals:
        raise HarnessError(
            f"{source.name}: {first_few([found[0], *rivals])} could each be the "
            f"{side.name.lower()}. Choose one with {flag}."
        )
    return found[0]


def id_columns(table: Table, source: Source, text: str | None) -> list[str]:
    """The columns that could be the id, the likeliest first."""
    if source.id_field:
        return [find(table, source.id_field, source)]
    paths = [name for name in named(table, names.PATH) if _has_paths(table.columns[name])]
    ids = named(table, names.ID)
    # FLEURS numbers its sentences, and each is read by several speakers.
    known = paths + ids if named(table, ["raw_transcription"]) else ids + paths
    return [name for name in known if name != text] or [
        name for name, column in table.columns.items() if name != text and _is_key(name, column)
    ]


def read_ids(table: Table, name: str) -> list[str]:
    """Segments of one audio file are told apart by where they start: `a.wav@3.5`."""
    ids = as_ids(table, name)
    if names.fold(name) not in names.PATH:
        return ids
    offsets = named(table, ["offset"])
    if not offsets and len(set(ids)) < len(ids):
        offsets = named(table, [START, "start_time"])
    if not offsets:
        return ids
    starts = as_seconds(table, offsets[0])
    cut = {key for key, start in zip(ids, starts, strict=True) if start}
    return [
        f"{key}@{start or 0:.3f}".rstrip("0").rstrip(".") if key in cut else key
        for key, start in zip(ids, starts, strict=True)
    ]


def resembles(column: Column, texts: Sequence[Any]) -> bool:
    """Whether a column says much the same as the transcripts beside it."""
    common = longest = 0
    for row in range(0, len(column), len(column) // 40 + 1):
        if isinstance(column[row], str):
            ours, theirs = (
                Counter(_WORD.findall(str(text)[:500].casefold()))
                for text in (column[row], texts[row])
            )
            common += (ours & theirs).total()
            longest += max(ours.total(), theirs.total())
    return common > 0.3 * longest


def _holding_text(table: Table, found: list[str]) -> list[str]:
    """Without columns of flags or lists, unless nothing else has such a name."""
    texts = [n for n in found if any(isinstance(cell, str) for cell in table.columns[n])]
    return texts or found


def _copies(column: Column, references: Sequence[str]) -> bool:
    known = set(references)
    sample = column[:: len(column) // 200 + 1]
    return sum(isinstance(cell, str) and cell in known for cell in sample) > 0.9 * len(sample)


def _unnamed_rivals(table: Table, chosen: str, side: Side, references: Sequence[str]) -> list[str]:
    """Columns whose names say nothing, but which may hold this side while `chosen` has the other.

    Results often repeat the reference as `text`, and put the output in a column named `whisper`.
    """
    name, texts = names.fold(chosen), table.columns[chosen]
    others = {
        other: column
        for other, column in table.columns.items()
        if names.fold(other) not in names.KNOWN and other != chosen and column != texts
    }
    if side is Side.REFERENCE:
        if name in names.REFERENCE + names.MAYBE_REFERENCE:
            return []
        suspects = list(others) if name in names.OUTPUT else named(table, names.MAYBE_REFERENCE)
        return [other for other in suspects if other in others and resembles(others[other], texts)]
    if name in names.OUTPUT + names.MAYBE_OUTPUT:
        return []
    return [
        other
        for other, column in others.items()
        if (resembles(column, texts) and not _copies(column, references))
        or (_is_prose(column) and _copies(texts, references))
    ]


def _is_prose(column: Column) -> bool:
    sample = {cell for cell in column[:100] if isinstance(cell, str)}
    varied = len(sample) > 0.5 * len(column[:100])
    return varied and sum(cell.count(" ") for cell in sample) >= 2 * len(sample)


def _has_paths(column: Column) -> bool:
    return any(cell.get("path") if isinstance(cell, dict) else cell for cell in column)


def _is_key(name: str, column: Column) -> bool:
    """Whether a column with a name that we do not know identifies the rows.

    Pairing by position in spite of such a column would go wrong on rows in another order.
    """
    folded = names.fold(name)
    if names.FIELDS.get(folded) in _NEVER_IDS or folded in names.TEXT:
        return False
    if not set(map(type, column)) <= {str, int}:
        return False
    sample = [str(cell) for cell in column[:100]]
    if all(AUDIO_SUFFIX.search(cell) for cell in sample):
        return True
    by_name = re.search(r"(?:^|_)(?:id|idx|index|name|no|number|utterance|recording)$", folded)
    by_look = all(names.looks_like_id(cell) and not cell.isdigit() for cell in sample)
    return bool(by_name or by_look) and len(set(column)) == len(column)
