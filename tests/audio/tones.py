"""Audio whose content a test can check: each word is a second of its own pitch.

Run as a program, it is a recognizer that prints the words of a WAV file.
"""

import math
import sys
import wave
from array import array
from itertools import pairwise

RATE = 8000
WORDS = ("red", "green", "blue", "pink", "grey", "teal", "gold", "lime")
STEP = 200


def write(path, *channels):
    """Write a WAV file with a channel for each text."""
    rows = zip(*(text.split() for text in channels), strict=True)
    samples = [
        int(9000 * math.sin(2 * math.pi * STEP * (WORDS.index(word) + 1) * (n + 0.3) / RATE))
        for words in rows
        for n in range(RATE)
        for word in words
    ]
    with wave.open(str(path), "wb") as file:
        file.setparams((len(channels), 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", samples).tobytes())
    return path


def hear(path):
    with wave.open(str(path)) as file:
        rate, samples = file.getframerate(), array("h", file.readframes(file.getnframes()))
    seconds = [samples[n : n + rate] for n in range(0, len(samples), rate)]
    pitches = [sum(a < 0 <= b for a, b in pairwise(each)) * rate / len(each) for each in seconds]
    return " ".join(WORDS[round(pitch / STEP) - 1] for pitch in pitches)


if __name__ == "__main__":
    print(hear(sys.argv[-1]))
