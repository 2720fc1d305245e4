"""Make a small test set with audio: `python speak.py FOLDER`. It needs the program `flite`."""

import json
import subprocess
import sys
import wave
from itertools import cycle
from pathlib import Path

VOICES = "slt", "rms", "awb"

folder = Path(sys.argv[1])
(folder / "clips").mkdir(parents=True, exist_ok=True)
sentences = Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines()
with (folder / "manifest.jsonl").open("w", encoding="utf-8") as manifest:
    for number, (text, voice) in enumerate(zip(sentences, cycle(VOICES)), 1):
        name = f"clips/{number:02}.wav"
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", folder / name], check=True)
        with wave.open(str(folder / name)) as audio:
            duration = audio.getnframes() / audio.getframerate()
        row = {"audio_filepath": name, "text": text, "duration": duration, "voice": voice}
        print(json.dumps(row), file=manifest)
