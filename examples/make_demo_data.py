"""Evaluate your own model: the script that made the data of `asr-harness demo`.

It speaks the sentences in demo_sentences.txt, makes a clean and a telephone test set of them,
and transcribes both with three sizes of Whisper. Models and voices come from huggingface.co.

    pip install torch transformers piper-tts scipy
    python examples/make_demo_data.py out

To evaluate your own model, replace `load_model` and list your versions in `MODELS`. The harness
never sees audio or a model, only the JSON Lines files that `main` writes:

    reference    {"id": ..., "text": ..., "speaker": ..., "duration": ..., "topic": ...}
    hypothesis   {"id": ..., "text": ..., "processing_time": ...}

Then register the files, and ask whether one model may replace another:

    asr-harness testset add telephone out/telephone.reference.jsonl
    asr-harness run add whisper-small out/telephone.whisper-small.jsonl --testset telephone
    asr-harness run add whisper-base out/telephone.whisper-base.jsonl --testset telephone
    asr-harness gate whisper-base --baseline whisper-small
"""

import argparse
import json
import re
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from piper import PiperConfig, PiperVoice, SynthesisConfig
from scipy.signal import butter, lfilter, resample_poly, sosfilt
from transformers import WhisperForConditionalGeneration, WhisperProcessor

Audio = NDArray[np.floating]  # mono, RATE samples a second, from -1 to 1
Record = dict[str, Any]

RATE = 16_000
MODELS = ("whisper-tiny", "whisper-base", "whisper-small")
SENTENCES = Path(__file__).with_name("demo_sentences.txt")
KEYWORD = re.compile(r"\[(.+?)\]")
WRITTEN_OR_SPOKEN = re.compile(r"\{(.+?)\|(.+?)\}")
SIGNAL_TO_NOISE_DB = (20, 15, 10)
SPEAKERS = (  # label, Piper voice, pitch, speed
    ("ljspeech", "en_US-ljspeech-medium", 1.0, 1.0),
    ("john", "en_US-john-medium", 1.0, 1.0),
    ("cori", "en_GB-cori-high", 1.0, 1.0),
    ("ljspeech-low", "en_US-ljspeech-medium", 0.9, 0.95),
    ("john-high", "en_US-john-medium", 1.1, 1.05),
    ("cori-low", "en_GB-cori-high", 0.9, 0.95),
    ("ljspeech-fast", "en_US-ljspeech-medium", 1.04, 1.15),
    ("john-low", "en_US-john-medium", 0.93, 1.0),
)


def load_model(name: str) -> Callable[[Audio], str]:
    """Return a function from audio to text. Replace this with your own model."""
    torch.set_num_threads(1)
    processor = WhisperProcessor.from_pretrained(f"openai/{name}")
    model = WhisperForConditionalGeneration.from_pretrained(f"openai/{name}")

    def transcribe(audio: Audio) -> str:
        inputs = processor(audio, sampling_rate=RATE, return_tensors="pt")
        tokens = model.generate(
            **inputs, language="en", task="transcribe", do_sample=False, num_beams=1
        )
        return processor.decode(tokens[0], skip_special_tokens=True).strip()

    return transcribe


def main() -> None:
    parser = argparse.ArgumentParser(description="Make two test sets and transcribe them.")
    parser.add_argument("folder", type=Path, help="where to write the files")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)

    script = SENTENCES.read_text(encoding="utf-8").splitlines()
    lines = [line for line in script if line and not line.startswith("#")]
    keywords = sorted({keyword for line in lines for keyword in KEYWORD.findall(line)})
    write_lines(folder / "keywords.txt", keywords)

    clean = list(clean_set(lines))
    testsets = {"clean": clean, "telephone": list(telephone_set(clean))}
    for testset, utterances in testsets.items():
        references = (json.dumps(reference) for reference, _ in utterances)
        write_lines(folder / f"{testset}.reference.jsonl", references)

    for model in MODELS:
        transcribe = load_model(model)
        transcribe(clean[0][1])  # The first call is slower, so it stays out of the timings.
        for testset, utterances in testsets.items():
            hypotheses = map(json.dumps, run(transcribe, utterances))
            write_lines(folder / f"{testset}.{model}.jsonl", hypotheses)


def run(transcribe: Callable[[Audio], str], testset: list[tuple[Record, Audio]]) -> list[Record]:
    """Transcribe and time one utterance at a time. Leave normalizing to the harness."""
    hypotheses = []
    for reference, audio in testset:
        # CPU time ignores other work on the machine. For a GPU or an API, use perf_counter.
        start = time.process_time()
        text = transcribe(audio)
        seconds = round(time.process_time() - start, 3)
        hypotheses.append({"id": reference["id"], "text": text, "processing_time": seconds})
    return hypotheses


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
    print(f"wrote {path}", flush=True)


# The rest makes synthetic speech. With recordings of your own, you need none of it.


def clean_set(lines: list[str]) -> Iterator[tuple[Record, Audio]]:
    for index, line in enumerate(lines):
        topic, sentence = KEYWORD.sub(r"\1", line).split(": ", 1)
        speaker, voice, pitch, speed = SPEAKERS[index % len(SPEAKERS)]
        audio = speak(WRITTEN_OR_SPOKEN.sub(r"\2", sentence), voice, pitch, speed)
        reference = {
            "id": f"call-{index + 1:03}",
            "text": WRITTEN_OR_SPOKEN.sub(r"\1", sentence),
            "speaker": speaker,
            "duration": round(len(audio) / RATE, 2),
            "topic": topic,
        }
        yield reference, audio


def telephone_set(clean: list[tuple[Record, Audio]]) -> Iterator[tuple[Record, Audio]]:
    for index, (reference, audio) in enumerate(clean):
        snr = SIGNAL_TO_NOISE_DB[index % len(SIGNAL_TO_NOISE_DB)]
        yield reference | {"noise": f"{snr} dB SNR"}, over_the_phone(audio, snr, seed=index)


@cache
def load_voice(name: str) -> PiperVoice:
    path = f"en/{name.replace('-', '/')}/{name}.onnx"
    config = Path(hf_hub_download("rhasspy/piper-voices", f"{path}.json")).read_bytes()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download("rhasspy/piper-voices", path), options)
    return PiperVoice(session=session, config=PiperConfig.from_dict(json.loads(config)))


def speak(text: str, voice_name: str, pitch: float, speed: float) -> Audio:
    voice = load_voice(voice_name)
    # Without Piper's random variation, the same text gives the same audio.
    config = SynthesisConfig(length_scale=pitch / speed, noise_scale=0, noise_w_scale=0, volume=0.7)
    audio = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(text, config)])
    # Playing faster raises the pitch; length_scale has made up for the change of tempo.
    return np.pad(resample_poly(audio, RATE, round(voice.config.sample_rate * pitch)), RATE // 4)


def over_the_phone(audio: Audio, snr_db: float, seed: int) -> Audio:
    """Pass through a noisy line: 8 kHz, 300 to 3400 Hz, 8-bit mu-law."""
    band = butter(4, (300, 3400), "bandpass", fs=8000, output="sos")
    speech = sosfilt(band, resample_poly(audio, 8000, RATE))
    hiss = np.random.default_rng(seed).standard_normal(len(speech))
    noise = sosfilt(band, lfilter([1], [1, -0.7], hiss))  # stronger at low frequencies
    mixed = speech + noise * speech.std() / noise.std() * 10 ** (-snr_db / 20)
    mixed *= 0.7 / np.abs(mixed).max()
    codes = np.round(127 * np.sign(mixed) * np.log1p(255 * np.abs(mixed)) / np.log(256))
    return resample_poly(np.sign(codes) * (256 ** (np.abs(codes) / 127) - 1) / 255, RATE, 8000)


if __name__ == "__main__":
    main()
