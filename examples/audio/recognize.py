"""A real recognizer for `asr-harness run exec`: CMU PocketSphinx, with its English model.

    python recognize.py CLIP.wav          prints one transcript, with the times of its words
    python recognize.py MANIFEST.jsonl    loads the model once, and prints a row for each clip

Clips are 16 kHz mono WAV. To evaluate your own model, replace `Decoder` and `transcribe`.
"""

import argparse
import json
import time
import wave
from pathlib import Path
from typing import Any

from pocketsphinx import Decoder

FRAMES_A_SECOND = 100


def transcribe(decoder: Decoder, clip: str) -> list[dict[str, Any]]:
    """Return each word that the model hears, with its start and end in seconds."""
    with wave.open(clip) as audio:
        decoder.start_utt()
        decoder.process_raw(audio.readframes(audio.getnframes()), full_utt=True)
        decoder.end_utt()
    return [
        {
            "word": each.word.partition("(")[0],  # `the(2)` is the second way to say "the".
            "start": each.start_frame / FRAMES_A_SECOND,
            "end": (each.end_frame + 1) / FRAMES_A_SECOND,
        }
        for each in decoder.seg() or ()
        if each.word[0] not in "<["  # Silence and noise.
    ]


def text_of(words: list[dict[str, Any]]) -> str:
    return " ".join(each["word"] for each in words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--paths", type=int, default=30_000, help="fewer is faster, and worse")
    options = parser.parse_args()
    decoder = Decoder(maxhmmpf=options.paths, loglevel="ERROR")
    if options.file.suffix != ".jsonl":
        words = transcribe(decoder, str(options.file))
        print(json.dumps({"text": text_of(words), "words": words}))
        return
    for row in map(json.loads, options.file.read_text("utf-8").splitlines()):
        start = time.perf_counter()
        text = text_of(transcribe(decoder, row["audio_filepath"]))
        seconds = time.perf_counter() - start
        # Rows that are printed at once survive an interruption.
        print(json.dumps({"id": row["id"], "text": text, "processing_time": seconds}), flush=True)


if __name__ == "__main__":
    main()
