"""Choose the columns that hold the text and the id."""

import re
from collections.abc import Iterable

from harness.formats import names
from harness.formats.source import Side, Source
from harness.formats.table import AUDIO_FILES, SEGMENTS, Cells, Table
from harness.formats.values import as_ids, as_key, as_seconds
from harness.transcripts.errors import HarnessError, first_few, unknown
from harness.transcripts.model import AUDIO_SUFFIX, OFFSET, RECORDING


def named(table: Table, wanted: Iterable[str]) -> list[str]:
    """Return the table's columns with one of these names, in the order of the names."""
    folded: dict[str, list[str]] = {}
    for column in table.columns:
        if column not in (SEGMENTS, AUDIO_FILES):
            folded.setdefault(names.fold(column), []).append(column)
    return [column for name in wanted for column in folded.get(name, ())]


def find(table: Table, name: str, source: Source) -> str:
    """Return the column that a flag names."""
    if name in table.columns:
        return name
    for column in named(table, [names.fold(name)]):
        return column
    raise unknown("field", name, table.columns, source.name)


def text_column(table: Table, source: Source, side: Side) -> str:
    """Return the column that holds this side's transcripts, going by the names."""
    if source.text_field:
        return find(table, source.text_field, source)
    if table.text_field:
        return table.text_field
    tiers = [names.REFERENCE, names.EITHER, names.MAYBE_REFERENCE, names.OUTPUT]
    if side is Side.HYPOTHESIS:
        tiers = [names.OUTPUT, names.MAYBE_OUTPUT, names.EITHER]
    found = next(filter(None, (_holding_text(table, named(table, tier)) for tier in tiers)), [])
    flag, references = side.flag("text-field"), named(table, names.REFERENCE)
    if side is Side.HYPOTHESIS and references:
        if not found:
            raise no_output(source, f"{references[0]!r} is the reference")
        if re.search("normalized|raw", names.fold(found[0])):
            raise no_output(source, f"{found[0]!r} may be another spelling of {references[0]!r}")
    if not found:
        raise HarnessError(
            f"{source.name}: no transcript among the fields {first_few(list(table.columns), 12)}. "
            f"Name its field with {flag}, or add a header with a column 'text'."
        )
    found = found[:1] + [name for name in found[1:] if name not in numbered_references(table)]
    if rivals := [name for name in found if table.columns[name] != table.columns[found[0]]]:
        raise unclear_column(source, side, [found[0], *rivals])
    return found[0]


def numbered_references(table: Table) -> list[str]:
    return [name for name in table.columns if names.NUMBERED_REFERENCE.fullmatch(names.fold(name))]


def no_output(source: Source, reason: str) -> HarnessError:
    return HarnessError(
        f"{source.name}: no output to score, since {reason}. Give the recognizer's output, "
        "or name the field that holds it with --hyp-text-field."
    )


def unclear_column(source: Source, side: Side, rivals: list[str]) -> HarnessError:
    return HarnessError(
        f"{source.name}: {first_few(rivals)} could each be the {side.name.lower()}. "
        f"Choose one with {side.flag('text-field')}."
    )


def id_columns(table: Table, source: Source, text: str | None) -> list[str]:
    """Return the columns that could be the id, the likeliest first."""
    if source.id_field:
        return [find(table, source.id_field, source)]
    paths = [name for name in named(table, names.PATH) if any(map(as_key, table.columns[name]))]
    ids = named(table, names.ID)
    # FLEURS numbers its sentences, and each is read by several speakers.
    known = paths + ids if named(table, ["raw_transcription"]) else ids + paths
    return [name for name in known if name != text] or [
        name for name, column in table.columns.items() if name != text and _is_key(name, column)
    ]


def read_ids(table: Table, name: str) -> list[str]:
    """Return a column's ids. Segments of one audio file also get their start: `a.wav@3.5`."""
    ids = as_ids(table, name)
    if names.fold(name) not in names.PATH:
        return ids
    offsets = named(table, [OFFSET])
    if not offsets and len(set(ids)) < len(ids):
        offsets = named(table, names.STARTS)
    if not offsets:
        return ids
    starts = as_seconds(table, offsets[0])
    cut = {key for key, start in zip(ids, starts, strict=True) if start}
    return [
        f"{key}@{start or 0:.3f}".rstrip("0").rstrip(".") if key in cut else key
        for key, start in zip(ids, starts, strict=True)
    ]


def _holding_text(table: Table, found: list[str]) -> list[str]:
    """Return those of the columns that hold text, or all of them if none does."""
    texts = [n for n in found if any(isinstance(cell, str) for cell in table.columns[n])]
    return texts or found


def _is_key(name: str, column: Cells) -> bool:
    """Whether a column with a name that we do not know identifies the rows.

    Pairing by position in spite of such a column would go wrong on rows in another order.
    """
    folded = names.fold(name)
    if names.FIELDS.get(folded) not in (None, RECORDING) or folded in names.TEXT:
        return False
    if name == AUDIO_FILES or not set(map(type, column)) <= {str, int}:
        return False
    sample = [str(cell) for cell in column[:100]]
    if all(AUDIO_SUFFIX.search(cell) for cell in sample):
        return True
    by_name = re.search(r"(?:^|_)(?:id|idx|index|name|no|number|utterance|recording)$", folded)
    by_look = all(names.looks_like_id(cell) and not cell.isdigit() for cell in sample)
    return bool(by_name or by_look) and len(set(column)) == len(column)
