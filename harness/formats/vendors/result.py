"""What every vendor's JSON is reduced to."""

import math
from typing import Any, NamedTuple

from harness.formats.recording import SpokenWord, turns
from harness.formats.table import Record
from harness.transcripts.model import Segment


class UnusableError(Exception):
    """A vendor's document that holds no transcript to score."""

    def __init__(self, reason: str = "the recognition failed or did not finish. Run it again."):
        super().__init__(reason)


class Recognition(NamedTuple):
    texts: list[str] | None
    """The transcript in pieces, or `None` if only the segments hold it."""
    segments: list[Segment]
    language: str | None = None


def spoken(
    text: str, start: Any, end: Any, speaker: Any = None, channel: Any = None, per_second: int = 1
) -> SpokenWord:
    """Return a word or a phrase with its times in seconds and its names as text."""
    who = None if speaker is None else str(speaker)
    where = None if channel is None else str(channel)
    return text.strip(), _seconds(start, per_second), _seconds(end, per_second), who, where


def interleaved(words: list[SpokenWord]) -> list[Segment]:
    """Return the speakers' turns. The words of several channels are merged by time."""
    if len({word[4] for word in words}) > 1 and all(word[1] is not None for word in words):
        words = sorted(words, key=lambda word: word[1] or 0)
    return turns(words)


def best(item: Record) -> Record:
    """Return the likeliest alternative, which is empty for silence."""
    first: Record = (item.get("alternatives") or [{}])[0]
    return first


def _seconds(time: Any, per_second: int) -> float | None:
    if isinstance(time, dict):  # A Protocol Buffers duration.
        time = float(time.get("seconds", 0)) + time.get("nanos", 0) / 1e9
    elif isinstance(time, str):
        time = float(time.removesuffix("s"))
    seconds: float = math.nan if time is None else time / per_second
    return seconds if math.isfinite(seconds) else None
