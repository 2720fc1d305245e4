"""Decoding and encoding clips with PyAV, which the `audio` extra installs."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from harness.audio.clips import Clip
from harness.transcripts.errors import HarnessError, import_extra

MP3_BITS = 24_000
"""A second. Speech stays clear, and every browser plays it."""
_MP3_RATE = 16_000
_RUN_UP = 1.0
"""Seconds that are decoded before a clip, since compressed audio is garbled just after a seek."""
_SLACK = 0.1
"""Seconds by which stated times may differ from the file's."""
_LOCAL_ONLY = {"protocol_whitelist": "file"}
"""A playlist named like audio must not make us fetch anything."""


def write_wav(clip: Clip, path: Path) -> None:
    """Write the clip as 16-bit WAV, at the file's own sample rate."""
    with path.open("wb") as file:
        _convert(clip, file, "wav", "pcm_s16le")


def as_mp3(clip: Clip) -> bytes:
    """Return the clip as a small mono MP3."""
    file = io.BytesIO()
    _convert(clip, file, "mp3", "libmp3lame", rate=_MP3_RATE, layout="mono", bit_rate=MP3_BITS)
    return file.getvalue()


def seconds_of(clip: Clip) -> float:
    """Return how long the clip plays."""
    if clip.duration is not None:
        return clip.duration
    with _opened(clip) as (_, source):
        return _length(source) - (clip.start or 0)


def require_decoder() -> Any:
    """Return PyAV, or say how to install it."""
    return import_extra("av", "audio", "Cutting or embedding audio")


@contextmanager
def _opened(clip: Clip) -> Iterator[tuple[Any, Any]]:
    av = require_decoder()
    try:
        with av.open(f"file:{clip.path}", options=_LOCAL_ONLY) as source:
            if not source.streams.audio:
                raise HarnessError(f"{clip.path} holds no audio. Replace the file.")
            yield av, source
    except av.FFmpegError as error:
        raise HarnessError(
            f"{clip.path} cannot be decoded ({error.strerror}). Convert it to WAV or FLAC."
        ) from error


def _length(source: Any) -> float:
    return float(source.duration or 0) / 1_000_000


def _convert(clip: Clip, file: IO[bytes], format: str, codec: str, **settings: Any) -> None:
    with _opened(clip) as (av, source), av.open(file, "w", format) as target:
        own = source.streams.audio[0].codec_context
        # The two sides of a call may have been mixed into one channel.
        channel = clip.channel if (clip.channel or 0) < own.channels else None
        layout = "mono" if channel is not None else f"{own.channels}c"
        stream = target.add_stream(codec, **{"rate": own.rate, "layout": layout} | settings)
        written = 0
        for samples in _samples(av, source, clip):
            chosen = samples if channel is None else samples[:, channel]
            frame = av.AudioFrame.from_ndarray(chosen.reshape(1, -1).copy(), "s16", layout)
            frame.rate, written = own.rate, written + len(samples)
            target.mux(stream.encode(frame))
        if not written:
            raise HarnessError(
                f"{clip.path} has no audio at {clip.start or 0:g} s. Check the utterance's times."
            )
        target.mux(stream.encode())


def _samples(av: Any, source: Any, clip: Clip) -> Iterator[Any]:
    """Yield the clip in blocks, each an array with a row for each sample."""
    stream, start = source.streams.audio[0], clip.start or 0
    if clip.duration is not None and abs(_length(source) - clip.duration) < min(_SLACK, start):
        start = 0  # The file was cut from the recording already.
    rate, channels = stream.codec_context.rate, stream.codec_context.channels
    origin = float((stream.start_time or 0) * stream.time_base)
    if start > _RUN_UP:
        source.seek(int((origin + start - _RUN_UP) / stream.time_base), stream=stream)
    first = round(start * rate)
    stop = None if clip.duration is None else first + round(clip.duration * rate)
    resampler, position = av.AudioResampler("s16"), None
    for decoded in source.decode(stream):
        if position is None:
            position = round((decoded.time - origin) * rate)
        for frame in resampler.resample(decoded):
            samples = frame.to_ndarray().reshape(-1, channels)
            if stop is not None and position >= stop:
                return
            part = samples[max(0, first - position) : None if stop is None else stop - position]
            position += len(samples)
            if len(part):
                yield part
