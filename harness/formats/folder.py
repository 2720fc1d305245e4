"""A folder: one file for each recording, a corpus's tree, or the shards of one table."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from harness.formats import registry
from harness.formats.files import File, as_text, open_file, split_name
from harness.formats.source import Side, Source
from harness.formats.table import Cells, Table, stack
from harness.transcripts.errors import HarnessError, first_few
from harness.transcripts.model import RECORDING

_NOTES = ("readme", "license", "licence", "changelog")
_MANIFESTS = ("jsonl", "csv", "xlsx", "parquet", "trn")
# Of a recording's several files, the first of these is read.
_ORDER = ("stm", "json", "recording", "tsv", "srt", "vtt", "nlp", "ctm", *_MANIFESTS)


def is_folder(source: Source) -> bool:
    return source.path != "-" and os.path.isdir(source.path)  # noqa: PTH112 (never raises)


def read_folder(source: Source, side: Side, read: Callable[[File], Table]) -> Table:
    """Return the rows of all files, each read by `read`."""
    real_paths = []
    places: list[tuple[Callable[[int], str], int]] = []
    kinds: dict[tuple[str, bool], Table] = {}  # Keeping every table would take much memory.

    def parts() -> Iterator[dict[str, Cells]]:
        for key, paths in _recordings(source, side).items():
            files = (open_file(replace(source, path=path)) for path in paths)
            versions = [read(replace(file, in_folder=True)) for file in files]
            if len(versions) > 1 and len(set(map(_letters, versions))) > 1:
                raise _choose(source, side, paths, "hold different transcripts of one recording")
            table, columns = versions[0], versions[0].columns
            real_paths.append(os.path.realpath(paths[0]))
            places.extend((table.where, row) for row in range(len(table)))
            kinds.setdefault((table.format, table.sclite), table)
            by_name = columns.get("id") == [key.rpartition("/")[2]] and RECORDING not in columns
            yield columns | {"id": [key]} if by_name else columns

    columns = stack(parts(), source.name)
    return Table(
        "+".join(dict.fromkeys(format for format, _ in kinds)),
        columns,
        lambda row: places[row][0](places[row][1]),
        next(iter(kinds.values())).text_field,
        any(sclite for _, sclite in kinds),
        real_paths,
    )


def _recordings(source: Source, side: Side) -> dict[str, list[str]]:
    """Return the files to read, grouped by their path below the folder without its suffix."""
    found = list(_walk(source.name))
    if source.format:
        found = [entry for entry in found if _fits(source.format, entry[0])]
    else:
        trees = [entry for entry in found if entry[0] == "librispeech"]
        found = [entry for entry in found if entry[:2] == ("kaldi", "text")] or trees or found
    if not found:
        raise HarnessError(
            f"{source.name}: no {source.format or 'transcript'} files in this folder. "
            "Name the folder that holds them, or one file."
        )
    singles = {key: path for kind, key, path in found if kind not in _MANIFESTS}
    for _, key, path in found:
        if singles and key not in singles:
            raise _choose(source, side, [path, next(iter(singles.values()))], "are of two kinds")
    groups = defaultdict(list)
    for _, key, path in sorted(
        found, key=lambda entry: (_by_number(entry[1]), _rank(entry[0]), entry[2])
    ):
        groups[key].append(path)
    return groups


def _walk(root: str) -> Iterator[tuple[str, str, str]]:
    def fail(error: OSError) -> None:
        raise HarnessError(f"{error.filename}: {error.strerror}. Check its permissions.")

    for folder, subfolders, files in os.walk(root, onerror=fail):
        subfolders[:] = [name for name in subfolders if not name.startswith((".", "__MACOSX"))]
        below = "".join(f"{part}/" for part in Path(folder).relative_to(root).parts)
        for name in files:
            stem, suffix = split_name(name)
            if (kind := _kind(stem, suffix)) and not name.startswith((".", "~$")):
                yield kind, as_text(below) + stem, os.path.join(folder, name)  # noqa: PTH118


def _kind(stem: str, suffix: str) -> str | None:
    if stem.lower() in _NOTES:
        return None
    if suffix == ".txt":
        return "librispeech" if stem.endswith(".trans") else "recording"
    return "kaldi" if (stem, suffix) == ("text", "") else registry.SUFFIXES.get(suffix)


def _fits(format: str, kind: str) -> bool:
    if format in registry.SUFFIXES.values() or "librispeech" in (format, kind):
        return format == kind
    return registry.MODULES[format] == registry.MODULES[kind] or (format, kind) == ("fleurs", "tsv")


def _by_number(key: str) -> str:
    """Return a key that sorts `u2` before `u10`, for a side that pairs by line."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), key)


def _rank(kind: str) -> int:
    return _ORDER.index(kind) if kind in _ORDER else 0


def _letters(table: Table) -> str:
    # Subtitles cannot hold "-->", and break lines where the other files do not.
    return "".join("".join(map(str, table.columns.get("text", ()))).split()).replace("-->", "->")


def _choose(source: Source, side: Side, paths: list[str], problem: str) -> HarnessError:
    kinds = dict.fromkeys(_kind(*split_name(path)) or "" for path in paths)
    return HarnessError(
        f"{source.name}: {first_few([Path(path).name for path in paths])} {problem}. "
        f"Choose one kind with {side.flag('format')} {' or '.join(kinds)}."
    )
