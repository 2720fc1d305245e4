"""Read a file, or a folder: one file for each recording, a corpus's tree or a table's shards."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from harness.formats import registry
from harness.formats.files import as_text, open_file, split_name
from harness.formats.plain import PlainText
from harness.formats.source import Side, Source
from harness.formats.table import Cells, Table, stack
from harness.transcripts.errors import HarnessError, first_few, unknown
from harness.transcripts.model import RECORDING

_NOTES = ("readme", "license", "licence", "changelog")
_MANIFESTS = ("jsonl", "csv", "xlsx", "parquet", "trn")


def load(source: Source, side: Side, content: bytes | None = None) -> Table | PlainText:
    """Return the table of a file or folder, or of `content` in place of the file.

    Plain text is returned unread, because pairing decides whether its lines carry ids.
    """
    if source.format is not None and source.format not in registry.NAMES:
        raise unknown(side.flag("format"), source.format, registry.NAMES)
    if content is None and is_folder(source):
        return _read_folder(source, side)
    file = open_file(source, content)
    format = source.format or registry.detect(file)
    return registry.read_as(format, file) if format else PlainText(file)


def is_folder(source: Source) -> bool:
    return source.path != "-" and os.path.isdir(source.path)  # noqa: PTH112 (never raises)


def _read_member(source: Source) -> Table:
    """Read a file of a folder. There `--format` only selects files: a `.tsv` may be Whisper's."""
    file = replace(open_file(source), in_folder=True)
    format = registry.detect(file) or source.format
    return registry.read_as(format or ("kaldi" if PlainText(file).is_list else "recording"), file)


def _read_folder(source: Source, side: Side) -> Table:
    real_paths = []
    places: list[tuple[Callable[[int], str], int]] = []
    kinds: dict[tuple[str, bool], Table] = {}  # Keeping every table would take much memory.

    def parts() -> Iterator[dict[str, Cells]]:
        for key, paths in _recordings(source, side).items():
            versions = [_read_member(replace(source, path=path)) for path in paths]
            if len(versions) > 1 and len(set(map(_letters, versions))) > 1:
                raise _choose(source, side, paths, "hold different transcripts of one recording")
            table = max(versions, key=lambda version: len(version.columns))  # The fullest.
            columns = table.columns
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
    for _, key, path in sorted(found, key=lambda entry: (_by_number(entry[1]), entry[2])):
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


def _letters(table: Table) -> str:
    # Subtitles cannot hold "-->", and break lines where the other files do not.
    return "".join("".join(map(str, table.columns.get("text", ()))).split()).replace("-->", "->")


def _choose(source: Source, side: Side, paths: list[str], problem: str) -> HarnessError:
    kinds = dict.fromkeys(_kind(*split_name(path)) or "" for path in paths)
    return HarnessError(
        f"{source.name}: {first_few([Path(path).name for path in paths])} {problem}. "
        f"Choose one kind with {side.flag('format')} {' or '.join(kinds)}."
    )
