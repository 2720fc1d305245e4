"""Where each utterance's audio lies: the file, and the part of it."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from harness.transcripts.errors import HarnessError
from harness.transcripts.model import (
    AUDIO,
    AUDIO_SUFFIX,
    CHANNEL,
    DURATION,
    END,
    OFFSET,
    RECORDING,
    START,
    Transcripts,
    Value,
)


class Clip(NamedTuple):
    path: Path
    start: float | None = None
    """In seconds. `None` for a whole file."""
    duration: float | None = None
    """`None` for all that follows the start."""
    channel: int | None = None
    """Counted from 0, where a file's channels hold different utterances."""

    @property
    def is_whole_file(self) -> bool:
        return self.start is None and self.channel is None


def find_clips(references: Transcripts, root: str | os.PathLike[str] | None) -> list[Clip | None]:
    """Return each utterance's clip, or `None` where its file is not found.

    Files are looked for in `root`, or else where the references said they were.
    """
    if root is not None and not Path(root).is_dir():
        raise HarnessError(f"--audio-root {root} is no folder. Name the one that holds the audio.")
    names = audio_names(references)
    folder = references.audio_root if root is None else root
    paths = _find_files(set(names), Path(folder).absolute(), moved=root is not None)
    channels = _channel_numbers(names, _field(references, CHANNEL))
    return [
        Clip(paths[name], *times, channel) if name in paths else None
        for name, times, channel in zip(names, _times(references), channels, strict=True)
    ]


def audio_names(references: Transcripts) -> list[str]:
    """Return each utterance's audio path, or else the name that its file is likely to have."""
    paths = references.audio_paths or [None] * len(references)
    columns = paths, _field(references, AUDIO), _field(references, RECORDING), references.labels
    return [str(next(filter(None, names), "")) for names in zip(*columns, strict=True)]


def _field(references: Transcripts, name: str) -> Sequence[Value]:
    return references.fields.get(name) or [None] * len(references)


def _find_files(names: set[str], folder: Path, moved: bool) -> dict[str, Path]:
    """`moved` says that the audio lies in `folder` even where a name is an absolute path."""
    found = {}
    for name in names:
        path = folder / name
        if (not moved or path.is_relative_to(folder)) and os.path.isfile(path):  # noqa: PTH113
            found[name] = path
    if len(found) == len(names):
        return found
    by_name = defaultdict(list)
    for parent, _, files in os.walk(folder):
        for path in (Path(parent, file) for file in files if AUDIO_SUFFIX.search(file)):
            for key in (path.name, path.stem):
                by_name[key].append(path)
    claims = defaultdict(list)
    for name in names - found.keys():
        wanted = PurePosixPath(name.replace("\\", "/"))
        fits = [
            path for path in by_name[wanted.name] if _same_end(path.relative_to(folder), wanted)
        ]
        if len(fits) == 1:
            claims[fits[0]].append(name)
    # `ann/a.wav` and `bob/a.wav` are two files, so neither is a lone `a.wav`.
    taken = set(found.values())
    return found | {n[0]: path for path, n in claims.items() if len(n) == 1 and path not in taken}


def _same_end(path: Path, wanted: PurePosixPath) -> bool:
    """Return whether the folders of one path are the last folders of the other."""
    return all(a == b for a, b in zip(path.parts[-2::-1], wanted.parts[-2::-1], strict=False))


def _times(references: Transcripts) -> list[tuple[float | None, float | None]]:
    """Return each utterance's start and duration, where it is part of a recording."""
    times: list[tuple[float | None, float | None]] = []
    columns = (map(_seconds, _field(references, name)) for name in (OFFSET, START, END, DURATION))
    for offset, start, end, duration in zip(*columns, strict=True):
        if offset is not None:
            times.append((offset, duration))
        elif start is not None:
            times.append((start, duration if end is None else end - start))
        else:
            times.append((None, None))
    return times


def _seconds(value: Value) -> float | None:
    return float(value) if isinstance(value, int | float) else None


def _channel_numbers(names: list[str], channels: Sequence[Value]) -> list[int | None]:
    """Number the channels of each file that has several, be they A and B, 0 and 1, or 1 and 2."""
    of_file = defaultdict(set)
    for name, channel in zip(names, channels, strict=True):
        if channel is not None:
            of_file[name].add(str(channel))
    return [
        sorted(of_file[name]).index(str(channel))
        if channel is not None and len(of_file[name]) > 1
        else None
        for name, channel in zip(names, channels, strict=True)
    ]
