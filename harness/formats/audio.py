"""Where each row's audio lies: its file, the folder that paths start from, and its offset."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from harness.formats import columns, names
from harness.formats.table import AUDIO_FILES, Cells, Table
from harness.formats.values import as_path, as_paths
from harness.transcripts.model import AUDIO_SUFFIX, OFFSET, START

Paths = list[str | None]


def audio_paths(table: Table) -> Paths | None:
    """Return each row's audio file, from the first column that names such files."""
    if any(table.columns.get(AUDIO_FILES, ())):
        return table.columns[AUDIO_FILES]
    for name in columns.named(table, names.PATH) + list(table.columns):
        if names_audio(table.columns[name]) or names.fold(name) == "audio_filepath":
            paths = as_paths(table.columns[name])
            if name == "path" and "client_id" in table.columns:  # Common Voice
                return [x if not x or "/" in x else f"clips/{x}" for x in paths]
            return paths_in(paths) if name == "id" else paths
    return None


def paths_in(ids: Iterable[str | None]) -> Paths:
    """Return the audio files that ids such as `a.wav@3.5` name."""
    return [re.sub(r"@[\d.]+$", "", key) if key and "@" in key else key for key in ids]


def names_audio(column: Cells) -> bool:
    path = as_path(next(filter(None, column), None))
    return path is not None and AUDIO_SUFFIX.search(path) is not None


def root_of(paths: Paths, folder: Path) -> Path:
    """Return `folder`, or the one above it that holds the audio, as in a recipe of Kaldi's."""
    first = next(filter(None, paths), "")
    above = folder.parents if "/" in first and not os.path.isabs(first) else ()  # noqa: PTH117
    found = (each for each in (folder, *above) if os.path.isfile(each / first))  # noqa: PTH113
    return next(found, folder)


def offsets(table: Table, paths: Paths, fields: dict[str, Cells]) -> dict[str, Cells]:
    """Return the field of offsets, where the table's own times would give the wrong stretch."""
    if None in fields.get(OFFSET, ()):  # NeMo leaves out an offset of 0.
        uses = Counter(paths)
        rows = zip(fields[OFFSET], paths, strict=True)
        return {OFFSET: [0 if at is None and uses[path] > 1 else at for at, path in rows]}
    if OFFSET in fields or START not in fields or AUDIO_FILES in table.columns:
        return {}
    # Segments that were cut into files of their own keep the times that they had in the recording.
    wholes = [table.columns[name] for name in columns.named(table, names.WHOLES)]
    are_cut = any(len(set(map(str, each))) < len(set(paths)) == len(paths) for each in wholes)
    return {OFFSET: [0] * len(paths)} if are_cut else {}
