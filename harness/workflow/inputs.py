"""What users hand over (texts, files, options, a policy) as the values that the core works on."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from harness.formats import Source, read_text
from harness.formats.names import canonical_field
from harness.measures import check_settings, select
from harness.pairing.metadata import join_metadata
from harness.pairing.outputs import Extra, Missing, Paired, pair
from harness.pairing.reading import read_hypotheses, read_references
from harness.scoring.settings import Settings
from harness.transcripts.errors import HarnessError, first_few
from harness.transcripts.model import Transcripts, Value
from harness.views.destination import StrPath

if TYPE_CHECKING:
    from harness.gate.policy import Policy

Texts = str | Iterable[str] | Mapping[Any, str] | os.PathLike[str] | Source
"""One text, several, `{id: text}`, or a file."""
Column = Iterable[Value] | Mapping[Any, Value]
"""One value for each reference, in their order or by id."""
Metadata = Mapping[str, Column] | StrPath | None
"""Columns by name, or a file to join by id."""
PolicyInput = StrPath | Mapping[str, Any] | None


class ListOptions(TypedDict, total=False):
    """Each list is a file's path or its entries. `None` changes nothing."""

    equivalences: StrPath | Mapping[str, str] | None
    keywords: StrPath | Iterable[str] | None
    weights: StrPath | Mapping[str, float] | None
    identifier_pattern: str | None
    measures: Iterable[str] | None


class ScoringOptions(ListOptions, total=False):
    language: str | None
    normalizer: str | None


_IMPLIED = {
    "keywords": ("keyword_recall", "keyword_precision"),
    "weights": ("weighted_wer",),
    "identifier_pattern": ("identifier_wer",),
}
"""The measures that an option is for. They are shown unless the user names others."""


def make_settings(options: ScoringOptions, base: Settings | None = None) -> Settings:
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if strange := sorted(options.keys() - ScoringOptions.__optional_keys__):
        raise TypeError(f"unexpected keyword argument {strange[0]!r}")
    sources = {}
    for name, separator in (("equivalences", " = "), ("keywords", ""), ("weights", "\t")):
        entries, sources[name] = given.get(name), name
        if isinstance(entries, str | os.PathLike):
            given[name], sources[name] = read_text(entries), os.fspath(entries)
        elif isinstance(entries, Mapping) and separator:
            given[name] = "".join(f"{key}{separator}{value}\n" for key, value in entries.items())
        elif entries is not None:
            given[name] = "".join(f"{entry}\n" for entry in entries)
        if given.get(name) == "" and entries is not None and base is None:
            raise HarnessError(f"{sources[name]} is empty. Fill it, or leave out --{name}.")
    if "measures" in given:
        given["measures"] = select(as_names(given["measures"]))
    settings = replace(base or Settings(), **given)
    if not given.get("measures"):
        implied = [name for key, names in _IMPLIED.items() if given.get(key) for name in names]
        settings = replace(settings, measures=select([*settings.measures, *implied]))
    settings = replace(settings, language=settings.get_normalizer(sources["equivalences"]).language)
    check_settings(settings, sources["keywords"], sources["weights"])
    return settings


def as_names(names: str | Iterable[str]) -> list[str]:
    """One name is not a list of letters."""
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))


def as_source(texts: Texts) -> Source | None:
    if isinstance(texts, os.PathLike):
        return Source(texts)
    return texts if isinstance(texts, Source) else None


def as_references(texts: Texts, outputs: Sequence[Texts] = ()) -> Transcripts:
    """`outputs` are evidence where the format of a file is in doubt."""
    if source := as_source(texts):
        return read_references(source, [each for each in map(as_source, outputs) if each])
    return _in_memory(texts, "references")


def with_metadata(references: Transcripts, metadata: Metadata) -> Transcripts:
    if isinstance(metadata, str | os.PathLike):
        return join_metadata(references, Source(references.source, metadata=metadata))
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
        return read_hypotheses(source, references)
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
    missing: str = Missing.REFUSE,
    extra: str = Extra.REFUSE,
    processing_time: float | None = None,
) -> Paired:
    if missing not in list(Missing) or extra not in list(Extra):
        raise HarnessError('missing must be "refuse" or "empty", and extra "refuse" or "ignore".')
    if processing_time is not None and not (
        isinstance(processing_time, Real) and 0 < processing_time < math.inf
    ):
        raise HarnessError(f"the processing time {processing_time!r:.40} is not seconds above 0.")
    paired = pair(references, outputs, Missing(missing), Extra(extra))
    return replace(paired, processing_time=float(processing_time)) if processing_time else paired


def load_policy(policy: PolicyInput) -> "Policy":
    """The given policy, else that of `pyproject.toml` in the current folder, else the default."""
    from harness.gate.parse import PYPROJECT, parse_policy, policy_from_mapping
    from harness.gate.policy import Policy

    if isinstance(policy, Mapping):
        return policy_from_mapping(policy)
    if policy is None:
        nearby = parse_policy(read_text(PYPROJECT), PYPROJECT) if Path(PYPROJECT).exists() else None
        return nearby or Policy()
    if (parsed := parse_policy(read_text(policy), os.fspath(policy))) is None:
        raise HarnessError(f"{policy} has no [tool.asr-harness]. Add the policy under that name.")
    return parsed


def _in_memory(texts: Any, name: str) -> Transcripts:
    if isinstance(texts, str):
        return Transcripts(name, [texts])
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
    """NumPy's numbers as Python's, and NaN as the gap that it is in a data frame."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, float) and math.isnan(value):
        return None
    if isinstance(value, list | tuple):
        return list(map(str, value))
    return value if value is None or isinstance(value, str | int | float) else str(value)
