"""What users hand over as texts, files and columns, turned into transcripts."""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import replace
from numbers import Real
from typing import Any

from harness import pairing
from harness.formats import Source
from harness.formats.names import canonical_field
from harness.transcripts.errors import HarnessError, first_few
from harness.transcripts.model import Transcripts, Value
from harness.views.destination import StrPath

Texts = str | Iterable[str] | Mapping[Any, str] | os.PathLike[str] | Source | Transcripts
"""One text, several, `{id: text}`, or a file."""
Column = Iterable[Value] | Mapping[Any, Value]
"""One value for each reference, in their order or by id."""
Metadata = Mapping[str, Column] | StrPath | None
"""Columns by name, or a file to join by id."""
_LONGEST_PATH = 1000
_LIKE_A_PATH = re.compile(r"\.\w+$|\w[/\\]|^text$")
"""A suffix, a folder or Kaldi's `text`. Other words may name a file by chance."""


def as_text(text: str) -> str:
    """Return a lone transcript, unless it is the name of a file that was meant to be read."""
    if len(text) < _LONGEST_PATH and _LIKE_A_PATH.search(text) and os.path.lexists(text):
        raise HarnessError(
            f"{text!r} names a file, but a str is scored as the words that it holds. "
            f"Give Path({text!r}) to read the file, or [{text!r}] to score the name."
        )
    return text


def as_source(texts: Texts) -> Source | None:
    if isinstance(texts, os.PathLike):
        return Source(texts)
    return texts if isinstance(texts, Source) else None


def is_plain(texts: Texts) -> bool:
    """Return whether these are bare strings, without a file's languages, speakers or notation."""
    return not isinstance(texts, os.PathLike | Source | Transcripts)


def as_references(texts: Texts) -> Transcripts:
    source = as_source(texts)
    return pairing.read_references(source) if source else _in_memory(texts, "references")


def as_sides(
    references: Texts,
    outputs: Mapping[str, Texts],
    with_fields: Callable[[Transcripts], Transcripts],
) -> tuple[Transcripts, list[Transcripts]]:
    """Return the references, after `with_fields` has added to them, and each named output."""
    source, *sources = map(as_source, (references, *outputs.values()))
    if source and all(sources):
        return pairing.read_sides(source, [each for each in sources if each], with_fields)
    said = with_fields(as_references(references))
    return said, [as_outputs(texts, said, name) for name, texts in outputs.items()]


def with_metadata(references: Transcripts, metadata: Metadata) -> Transcripts:
    if isinstance(metadata, str | os.PathLike):
        return pairing.join_metadata(references, Source(references.source, metadata=metadata))
    if metadata is None:
        return references
    if not isinstance(metadata, Mapping):
        raise HarnessError("metadata must be {field: values} or a file's path.")
    fields = dict(references.fields)
    for name, values in metadata.items():
        key = name if canonical_field(name) in metadata else canonical_field(name)
        fields[key] = _column(name, values, references)
    return replace(references, fields=fields)


def as_outputs(texts: Texts, references: Transcripts, name: str = "hypotheses") -> Transcripts:
    if source := as_source(texts):
        return pairing.read_outputs(source, references)
    outputs = _in_memory(texts, name)
    if (outputs.ids is None) != (references.ids is None) and len(references) > 1:
        raise HarnessError(
            f"only one of {references.source} and {name} has ids, so nothing shows that their "
            "order is the same. Give both as {id: text}, or both as lists."
        )
    return outputs


def as_paired(
    outputs: Transcripts,
    references: Transcripts,
    missing: str = "refuse",
    extra: str = "refuse",
    processing_time: float | None = None,
) -> pairing.Paired:
    if missing not in list(pairing.Missing) or extra not in list(pairing.Extra):
        raise HarnessError('missing must be "refuse" or "empty", and extra "refuse" or "ignore".')
    if processing_time is not None and not (
        isinstance(processing_time, Real) and 0 < processing_time < math.inf
    ):
        raise HarnessError(f"the processing time {processing_time!r:.40} is not seconds above 0.")
    paired = pairing.pair(references, outputs, pairing.Missing(missing), pairing.Extra(extra))
    return replace(paired, processing_time=float(processing_time)) if processing_time else paired


def _in_memory(texts: Any, name: str) -> Transcripts:
    if isinstance(texts, Transcripts):
        return texts
    if isinstance(texts, str):
        return Transcripts(name, [as_text(texts)])
    if isinstance(texts, bytes | Set) or not isinstance(texts, Iterable):
        raise HarnessError(
            f"{name} must be a str, a sequence of str or {{id: text}}, not {type(texts).__name__}."
        )
    ids = list(map(str, texts)) if isinstance(texts, Mapping) else None
    found = Transcripts(name, list(texts.values() if isinstance(texts, Mapping) else texts), ids)
    if ids and len(set(ids)) < len(ids):
        raise HarnessError(f"{name} has duplicate ids, such as 1 and '1'. Give each id once.")
    kinds = set(map(type, found.texts))
    if not all(issubclass(kind, str) for kind in kinds):
        keys = ids or range(len(found))
        bad = [
            key for key, text in zip(keys, found.texts, strict=True) if not isinstance(text, str)
        ]
        raise HarnessError(
            f"{name} holds something other than text at {first_few(bad)}. "
            'Give each transcript as one str, and "" for silence.'
        )
    return found if kinds == {str} else replace(found, texts=list(map(str.__str__, found.texts)))


def _column(name: str, values: Column, references: Transcripts) -> list[Value]:
    if isinstance(values, Mapping):
        by_id = {str(key): value for key, value in values.items()}
        if by_id.keys().isdisjoint(references.ids or ()):
            raise HarnessError(f"no id of {name} is that of a reference. Use the same ids.")
        values = map(by_id.get, references.labels)
    column = [_plain(value) for value in values]
    if len(column) != len(references):
        raise HarnessError(
            f"{name} has {len(column):,} values for {len(references):,} references. "
            "Give one for each, in their order."
        )
    return column


def _plain(value: Any) -> Value:
    """Return NumPy's numbers as Python's, and NaN as the gap that it is in a data frame."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, float) and math.isnan(value):
        return None
    if isinstance(value, list | tuple):
        return list(map(str, value))
    return value if value is None or isinstance(value, str | int | float) else str(value)
