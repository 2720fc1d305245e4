"""Transcripts as read from a file or the database: raw text, ids and metadata, in columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Value = str | int | float | bool | list[str] | None
"""One cell of metadata. `None` means that the row does not have the field."""

# Readers give fields with a known meaning these names.
SPEAKER = "speaker"
RECORDING = "recording"
DURATION = "duration"
"""Seconds of audio."""
PROCESSING_TIME = "processing_time"
"""Seconds that the model took."""
ENTITIES = "entities"
"""The keywords of one utterance, as a list."""
ENTITY_CLASSES = "entity_classes"
"""The class of each of those, or "" for none."""
ENTITY_STARTS = "entity_starts"
"""Where each of those starts in the text, in characters."""
CHANNEL = "channel"
START = "start"
END = "end"
"""Where a segment lies in its recording, in seconds."""
SPAN = "cut_by_times"
"""Of an output that was cut from timed words: the times that it was cut by."""
AUDIO = "audio"
"""The audio file's base name, where it is not the id."""
LANGUAGE = "language"
OFFSET = "offset"
"""Where an utterance starts in its audio file, in seconds."""
CUT = "cut_id"
"""The Lhotse cut that holds a segment."""

AUDIO_SUFFIX = re.compile(
    r"\.(?:wav|wave|flac|mp3|mp4|m4a|aac|ogg|oga|opus|sph|webm|wma|aiff?|amr|pcm|mkv|mov)"
    r"(?=(?:@[\d.]+)?$)",  # A segment of a file is keyed `a.wav@3.5`.
    re.IGNORECASE,
)


class Region(NamedTuple):
    """A stretch of one channel of a recording, in seconds."""

    recording: str
    channel: str
    start: float
    end: float


class TimedWords(NamedTuple):
    """The words of a segment with their times in seconds, as three columns of equal length."""

    texts: list[str]
    starts: list[float]
    ends: list[float]


class Segment(NamedTuple):
    """A stretch of one speaker's speech. What the file does not say is `None`."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    channel: str | None = None
    words: TimedWords | None = None


@dataclass(frozen=True)
class Transcripts:
    source: str
    """The file's base name, for messages and reports."""
    texts: list[str]
    ids: list[str] | None = None
    """Unique. `None` for text without ids, which pairs by position."""
    fields: dict[str, list[Value]] = field(default_factory=dict)
    """Metadata: one column for each field, as long as `texts`."""
    origin: str = ""
    """A digest of the file's path, its content and the field read; empty if there is no file."""
    alternatives: bool = False
    """Whether `{ a / b }` and `(word)` in `texts` are sclite's notation."""
    caseless_ids: bool = False
    ignored: list[Region] = field(default_factory=list)
    """Regions whose output is not scored."""
    segments: list[list[Segment]] | None = None
    """The segments of each row, where the file has more than one text for it."""
    audio_paths: list[str | None] | None = None
    """Each row's audio file, as the file names it. It is no field, so no report shows it."""
    audio_root: str = ""
    """The folder that relative audio paths start from."""

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def labels(self) -> list[str]:
        """The ids, or the line numbers where there are none."""
        return self.ids if self.ids is not None else [str(n + 1) for n in range(len(self))]

    def segments_of(self, row: int) -> list[Segment]:
        """Return a row's segments, or else the row itself as one."""
        return (self.segments and self.segments[row]) or [self.own_segment(row)]

    def own_segment(self, row: int) -> Segment:
        """Return a segment made of a row's text and its fields."""
        start, end = self._seconds(START, row), self._seconds(END, row)
        if (
            end is None
            and start is not None
            and (length := self._seconds(DURATION, row)) is not None
        ):
            end = start + length
        return Segment(
            self.texts[row], start, end, self._name(SPEAKER, row), self._name(CHANNEL, row)
        )

    def _seconds(self, name: str, row: int) -> float | None:
        value = self.fields[name][row] if name in self.fields else None
        return value if isinstance(value, (int, float)) else None

    def _name(self, name: str, row: int) -> str | None:
        value = self.fields[name][row] if name in self.fields else None
        return None if value is None else str(value)

    def take(self, rows: Sequence[int | None], ids: list[str]) -> "Transcripts":
        """Return these rows under new ids. `None` gives an empty transcript without metadata."""
        return Transcripts(
            self.source,
            ["" if row is None else self.texts[row] for row in rows],
            ids,
            {
                name: [None if row is None else column[row] for row in rows]
                for name, column in self.fields.items()
            },
            self.origin,
            segments=self.segments and [[] if n is None else self.segments[n] for n in rows],
            audio_paths=self.audio_paths
            and [None if n is None else self.audio_paths[n] for n in rows],
            audio_root=self.audio_root,
        )
