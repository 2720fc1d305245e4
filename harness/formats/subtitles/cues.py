"""SubRip and WebVTT subtitles of one recording."""

import html
import re
from collections.abc import Iterator

from harness.formats.files import File
from harness.formats.recording import CLOCK, clock, one_recording
from harness.formats.table import Table
from harness.transcripts.model import Segment

_TIMES = re.compile(rf"\s*(?=\d+:)({CLOCK})\s*-->\s*({CLOCK})(?:\s.*)?")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
# Other words in angle brackets, such as <unk>, are left to the normalizer.
_MARKUP = re.compile(
    r"<rt(?:\.[^<>]*)?>[^<]*</(?:rt|ruby)>|</?(?:[biuc]|v|font|lang|ruby|span)(?:[ \t.][^<>]*)?>"
    r"|<\d+:[\d:.]+>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_HIGHLIGHT = re.compile(r"<(?:u|b|font)\b", re.IGNORECASE)
_WORD_TIME = re.compile(r"<\d+:[\d:.]+><c>")


def recognizes(file: File) -> bool:
    return any(line.startswith("WEBVTT") or _TIMES.fullmatch(line) for line in file.head[:2])


def read(file: File) -> Table:
    lines = [*file.lines(), ""]
    vtt = next(filter(str.strip, lines), "").startswith("WEBVTT")
    cues = [Segment("\n".join(text), *times) for times, text in _cues(file, lines, vtt) if text]
    if any(_WORD_TIME.search(cue.text) for cue in cues):
        cues = _without_rolling(cues)
    segments = (part for cue in _without_highlights(cues) for part in _by_voice(cue, vtt))
    return one_recording("vtt" if vtt else "srt", file, segments)


def _cues(file: File, lines: list[str], vtt: bool) -> list[tuple[tuple[float, float], list[str]]]:
    """Return the times and the lines of each cue."""
    cues: list[tuple[tuple[float, float], list[str]]] = []
    skipping = False
    for n, line in enumerate(lines[:-1]):
        text, starts_block = line.strip(), not lines[n - 1].strip()
        if times := _TIMES.fullmatch(line):
            cues.append(((clock(times[1]), clock(times[2])), []))
            skipping = False
        elif not text:
            skipping = False
        elif vtt and starts_block and re.match(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)", text):
            skipping = True
        elif skipping or (
            _TIMES.fullmatch(lines[n + 1]) and (starts_block if vtt else text.isdigit())
        ):
            continue  # A comment, or the next cue's name.
        elif not cues or re.match(r"\d+:\d+[\d:.,]*\s*-+>", text):
            raise file.error(n + 1, "expected a cue's times, as in 00:00:01,000 --> 00:00:02,500.")
        else:
            cues[-1][1].append(text)
    return cues


def _without_rolling(cues: list[Segment]) -> list[Segment]:
    """Drop the line that YouTube's automatic captions show again above the next."""
    fresh, shown = [], None
    for cue in cues:
        lines = cue.text.split("\n")
        fresh.append(cue._replace(text="\n".join(lines[lines[0] == shown :])))
        shown = _MARKUP.sub("", lines[-1]).strip()
    return fresh


def _without_highlights(cues: list[Segment]) -> list[Segment]:
    """Merge a cue that is repeated to highlight each of its words in turn."""
    merged: list[Segment] = []
    previous, reached = None, -1
    for cue in cues:
        words = _MARKUP.sub("", cue.text).split()
        mark = _HIGHLIGHT.search(cue.text)
        moves_on = mark.start() > reached if mark else reached >= 0
        if words == previous and moves_on:
            merged[-1] = merged[-1]._replace(end=cue.end)
        else:
            previous, reached = words, -1
            merged.append(cue)
        if mark:
            reached = mark.start()
    return merged


def _by_voice(cue: Segment, vtt: bool) -> Iterator[Segment]:
    """Yield what each speaker says in a cue, without markup."""
    parts = ["", *_VOICE.split(cue.text.replace("\n", " "))]
    for speaker, marked in zip(parts[::2], parts[1::2], strict=True):
        text = _MARKUP.sub("", marked)
        if vtt:
            text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
        yield cue._replace(text=text, speaker=speaker.strip() or None)
