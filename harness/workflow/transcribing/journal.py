"""The transcripts that are finished so far, kept on disk until the run is stored."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import IO, NamedTuple

import msgspec

from harness.audio import Clip
from harness.transcripts.model import Segment


class Transcribed(NamedTuple):
    """What the model gave for one utterance."""

    text: str
    numbers: dict[str, float]
    """Its processing time, and whatever else the model measured."""
    segments: list[Segment] | None = None


class _Line(NamedTuple):
    key: str
    wall_time: float
    heard: Transcribed


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:16]


def private_file(path: Path, mode: str) -> IO[bytes]:
    """Open a file that only its owner may read, since transcripts can be confidential."""
    return open(path, mode, 0, opener=lambda name, flags: os.open(name, flags, 0o600))


class Journal:
    """A line of JSON for each utterance. Without a path, nothing is kept.

    A line holds only for the same `recipe`, such as the command, and for unchanged audio.
    """

    def __init__(
        self, path: Path | None, recipe: object, ids: list[str], clips: list[Clip]
    ) -> None:
        self.path = path
        self._keys = [
            digest(recipe, name, *clip, (stat := clip.path.stat()).st_size, stat.st_mtime_ns)
            for name, clip in zip(ids, clips, strict=True)
        ]
        self.finished: dict[int, Transcribed] = {}
        """By row."""
        self._started = perf_counter() - self._read()

    @property
    def wall_time(self) -> float:
        """The seconds so far, those of earlier attempts included."""
        return perf_counter() - self._started

    @property
    def waiting(self) -> list[int]:
        return [row for row in range(len(self._keys)) if row not in self.finished]

    @property
    def printed(self) -> Path:
        """Where a command that runs once prints, so that a kill loses none of its rows."""
        assert self.path is not None
        return self.path.with_suffix(f".{digest(self._keys)}.out")

    def add(self, row: int, heard: Transcribed) -> None:
        self.finished[row] = heard
        if self.path:
            with private_file(self.path, "ab") as file:
                # The line end comes first, as a kill may have cut the last line short.
                file.write(
                    b"\n" + msgspec.json.encode(_Line(self._keys[row], self.wall_time, heard))
                )

    def remove(self) -> None:
        for path in self.path.parent.glob(f"{self.path.stem}.*") if self.path else ():
            path.unlink()

    def _read(self) -> float:
        """Take over the lines that still hold, and return the wall time that they took."""
        rows, wall_time = {key: row for row, key in enumerate(self._keys)}, 0.0
        for text in self.path.read_bytes().splitlines() if self.path and self.path.exists() else ():
            with suppress(msgspec.DecodeError):
                if (line := msgspec.json.decode(text, type=_Line)).key in rows:
                    self.finished[rows[line.key]], wall_time = line.heard, line.wall_time
        return wall_time
