"""List the transcripts and the audio in a folder, and choose the files to read."""

import os
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from harness.formats import registry
from harness.formats.files import as_text, split_name
from harness.formats.source import Side, Source
from harness.formats.streams import readable
from harness.transcripts.errors import HarnessError, first_few
from harness.transcripts.model import AUDIO_SUFFIX

_NOTES = ("readme", "license", "licence", "changelog")
_REV_TABLES = (".wer_tag", ".norm")
_MANIFESTS = ("jsonl", "csv", "xlsx", "parquet", "trn")
_NUMBER = re.compile(r"(\d+)")


class Member(NamedTuple):
    key: str
    """The path below the folder, without suffixes."""
    path: str
    kind: str
    """The format that the name suggests, or "audio"."""
    real_path: str


def list_folder(source: Source, side: Side) -> tuple[list[list[Member]], dict[str, str]]:
    """Return the files of each recording in order, and the path of each one's audio."""
    with readable(source.name):
        members = list(_walk(source.name, os.path.realpath(source.name) + os.sep, ""))
    root = len(os.path.join(source.name, ""))  # noqa: PTH118 (as scandir joins them)
    audio = {each.key: each.path[root:] for each in members if each.kind == "audio"}
    found = [each for each in members if each.kind != "audio"]
    if source.format:
        found = [each for each in found if _fits(source.format, each.kind)]
    else:
        kaldi = [each for each in found if each.key == "text" and each.kind == "kaldi"]
        found = kaldi or [each for each in found if each.kind == "librispeech"] or found
    if not found:
        raise HarnessError(
            f"{source.name}: no {source.format or 'transcript'} files in this folder. "
            "Name the folder that holds them, or one file."
        )
    groups: dict[str, list[Member]] = {}
    for each in found:
        groups.setdefault(each.key, []).append(each)
    single = next((each for each in found if each.kind not in _MANIFESTS), None)
    for each in [each for each in found if each.kind in _MANIFESTS]:
        if single and all(other.kind in _MANIFESTS for other in groups[each.key]):
            raise choose_a_kind(source, side, [each, single], "are of two kinds")
    return [groups[key] for key in _by_number(groups)], audio


def choose_a_kind(source: Source, side: Side, members: list[Member], problem: str) -> HarnessError:
    kinds = dict.fromkeys(each.kind for each in members)
    return HarnessError(
        f"{source.name}: {first_few([Path(each.path).name for each in members])} {problem}. "
        f"Choose one kind with {side.flag('format')} {' or '.join(kinds)}."
    )


def _walk(folder: str, real_folder: str, below: str) -> Iterator[Member]:
    """Yield the files that matter. No linked folder is entered, so only files need resolving."""
    for entry in os.scandir(folder):
        name = entry.name
        if name.startswith((".", "~$", "__MACOSX")):
            continue
        if entry.is_dir():
            if not entry.is_symlink():
                yield from _walk(
                    entry.path, real_folder + name + os.sep, f"{below}{as_text(name)}/"
                )
            continue
        stem, _, ending = name.partition(".")
        rest, kind = ("", "kaldi") if name in ("text", "text.gz") else _ending(ending)
        key = as_text(stem) + rest
        if kind and key.lower() not in _NOTES:
            real = os.path.realpath(entry.path) if entry.is_symlink() else real_folder + name
            yield Member(below + key, entry.path, kind, real)


@lru_cache(64)
def _ending(ending: str) -> tuple[str, str | None]:
    """Return what of a name's part after its first dot belongs to the id, and the file's kind."""
    stem, suffix = split_name(f"_.{ending}")
    if suffix == ".txt":
        kind: str | None = "librispeech" if stem.endswith(".trans") else "recording"
    elif suffix == ".json" and stem.endswith(_REV_TABLES):
        kind = None
    else:
        kind = "audio" if AUDIO_SUFFIX.match(suffix) else registry.SUFFIXES.get(suffix)
    return stem[1:], kind


def _fits(format: str, kind: str) -> bool:
    if (format, kind) in (("fleurs", "tsv"), ("seglst", "json")):
        return True
    if format in registry.SUFFIXES.values() or "librispeech" in (format, kind):
        return format == kind
    return registry.MODULES[format] == registry.MODULES[kind]


def _by_number(keys: Collection[str]) -> list[str]:
    """Return the keys with `u2` before `u10`, for a side that pairs by line."""
    parts = _NUMBER.split("\0".join(keys))
    parts[1::2] = [number.zfill(20) for number in parts[1::2]]
    padded = dict(zip(keys, "".join(parts).split("\0"), strict=True))
    return sorted(keys, key=padded.__getitem__)
