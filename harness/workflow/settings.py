"""The user's scoring options, checked and turned into `Settings`."""

import logging
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any, TypedDict

from harness.formats import read_text
from harness.measures import check_settings, select
from harness.normalizers import likely_language
from harness.scoring.settings import Settings
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import LANGUAGE, Transcripts
from harness.views.destination import StrPath

log = logging.getLogger("harness")


class ListOptions(TypedDict, total=False):
    """Each list is a file's path or its entries. `None` changes nothing."""

    equivalences: StrPath | Mapping[str, str] | None
    keywords: StrPath | Iterable[str] | None
    weights: StrPath | Mapping[str, float] | None
    drop: Iterable[str] | None
    identifier_pattern: str | None
    collar: float | None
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


def make_settings(
    options: ScoringOptions, base: Settings | None = None, references: Transcripts | None = None
) -> Settings:
    """Return `base` with the options applied. Without a language, the references decide it."""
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
    if "drop" in given:
        given["drop"] = tuple(filter(None, as_names(given["drop"])))
    if "collar" in given:
        given["collar"] = _seconds(given["collar"])
    if base is None and references is not None and "language" not in given:
        given["language"] = _language_of(references)
    settings = replace(base or Settings(), **given)
    if not given.get("measures"):
        implied = [name for key, names in _IMPLIED.items() if given.get(key) for name in names]
        settings = replace(settings, measures=select([*settings.measures, *implied]))
    settings = replace(settings, language=settings.get_normalizer(sources["equivalences"]).language)
    check_settings(settings, sources["keywords"], sources["weights"])
    return settings


def _seconds(collar: object) -> float:
    if not isinstance(collar, Real) or not 0 <= float(collar) < math.inf:
        raise HarnessError(f"--collar {collar!r:.40} is not a time. Give seconds, 0 or more.")
    return float(collar)


def _language_of(references: Transcripts) -> str:
    """Return the language of the rows that state none, and say so if there are any."""
    texts = references.texts
    if stated := references.fields.get(LANGUAGE):
        texts = [text for text, language in zip(texts, stated, strict=True) if not language]
    language = likely_language(texts or references.texts)
    if texts:
        log.info("%s: language taken as %s; --language sets it", references.source, language)
    return language


def as_names(names: str | Iterable[str]) -> list[str]:
    """Return the names without repeats. A lone `str` is one name."""
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))
