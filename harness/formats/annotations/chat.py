"""TalkBank's CHAT: the words of each `*ABC:` line, without its codes or the `%` and `@` lines."""

import re

from harness.formats.files import File
from harness.formats.recording import one_recording
from harness.formats.table import Table
from harness.transcripts.model import Segment

_MAIN_LINE = re.compile(r"\*([^\s:]+):(.*)")
_TIMES = re.compile(r"[\x15•][^\x15•]*?(\d{1,12})_(\d{1,12})-?[\x15•]")
_REPEATED = re.compile(r"(<[^<>]*>|(?<![^\s<])[^\s<>]+) \[x (\d\d?)\]")
_STEPS = [
    (r"↫[^↫]*↫", ""),  # Stuttered sounds.
    (r"\[[^\[\]]*\]|[<>]|\([\d:.]*\)", " "),  # Codes, the words' brackets for them, and pauses.
    (r"(?<!\S)&-", ""),  # A filler was said.
    (r"(?<!\S)(?:[&+]\S*|0[^\s\d]*|www)(?!\S)", ""),  # Events, fragments, links and unsaid words.
    (r"@[\w:$&+-]*|[():^ˈˌ↑↓⌈⌉⌊⌋°∆∇≠‡„⇗↗→↘⇘≈≋]", ""),  # Word classes, shortenings and prosody.
    (r"[_+]", " "),  # Compounds.
    (r"\b(?:xxx|yyy)\b", "<unintelligible>"),
    (r"(?<=\w) ++([.,?!;])|(?<!\S)[.,?!;](?!\S)", r"\1"),
]


def recognizes(file: File) -> bool:
    first = file.head[0].strip()
    return first in ("@UTF8", "@Begin") or re.match(r"\*[A-Z\d]{3}:\t", first) is not None


def read(file: File) -> Table:
    turns: list[list[str]] = []
    is_speech = False
    for number, line in enumerate(file.lines(), 1):
        if main := _MAIN_LINE.match(line):
            turns.append([main[1], main[2]])
            is_speech = True
        elif line.startswith(("%", "@")):
            is_speech = False
        elif line[:1].strip():
            raise file.error(number, "a line of CHAT starts with *, %, @ or a tab. Repair it.")
        elif is_speech:
            turns[-1].append(line)
    return one_recording("chat", file, (_segment(who, " ".join(said)) for who, *said in turns))


def _segment(speaker: str, line: str) -> Segment:
    times = [int(ms) / 1000 for pair in _TIMES.findall(line) for ms in pair]
    text = _REPEATED.sub(lambda said: f"{said[1]} " * int(said[2]), _TIMES.sub(" ", line))
    for pattern, replacement in _STEPS:
        text = re.sub(pattern, replacement, text)
    return Segment(
        " ".join(text.split()), min(times, default=None), max(times, default=None), speaker
    )
