"""Finding each utterance's audio on this machine, and cutting and compressing it."""

from harness.audio.clips import Clip, audio_names, find_clips
from harness.audio.decoding import MP3_BITS, as_mp3, require_decoder, seconds_of, write_wav

__all__ = [
    "MP3_BITS",
    "Clip",
    "as_mp3",
    "audio_names",
    "find_clips",
    "require_decoder",
    "seconds_of",
    "write_wav",
]
