"""SubRip, WebVTT and SBV subtitles of one recording."""

import html
import re
from collections.abc import Iterator

from harness.formats.files import File
from harness.formats.recording import CLOCK, clock, one_recording, without_marks
from harness.formats.subtitles.labels import carried_on, without_names
from harness.formats.table import Table
from harness.transcripts.model import Segment

_TIMES = re.compile(rf"\s*(?=\d+:)({CLOCK})\s*-->\s*({CLOCK})(?:\s.*)?")
_SBV_TIMES = re.compile(r"^\s*(\d{1,6}:\d\d:\d\d\.\d{1,3}),(\d{1,6}:\d\d:\d\d\.\d{1,3})\s*")
_BAD_TIMES = re.compile(r"\d+:\d+[\d:.,]*\s*-+>")
_COMMENT = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_ENTITY = re.compile(r"&#?\w{1,8};")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
# Other words in angle brackets, such as <unk>, are left to the normalizer.
_MARKUP = re.compile(
    r"<rt(?:\.[^<>]*)?>[^<]*</(?:rt|ruby)>|</?(?:[biuc]|v|font|lang|ruby|span)(?:[ \t.][^<>]*)?>"
    r"|<\d+:[\d:.]+>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_NEW_TURN = re.compile(r"\n(?=>>|[^\n:]{1,40}:\s)")
_HIGHLIGHT = re.compile(r"<(?:u|b|font)\b", re.IGNORECASE)
_WORD_TIME = re.compile(r"<\d+:[\d:.]+><c>")


def recognizes(file: File) -> bool:
    first = file.head[0]
    return first.startswith("WEBVTT") or any(
        (_SBV_TIMES.fullmatch(first), *map(_TIMES.fullmatch, file.head[:2]))
    )


def read(file: File) -> Table:
    lines = [*map(str.strip, file.lines()), ""]
    first = next(filter(None, lines), "")
    format = "vtt" if first.startswith("WEBVTT") else "sbv" if _SBV_TIMES.match(first) else "srt"
    vtt = format == "vtt"
    if format == "sbv":
        lines = [_SBV_TIMES.sub(r"\1 --> \2", line).replace("[br]", " ").strip() for line in lines]
    cues = [Segment("\n".join(text), *times) for times, text in _cues(file, lines, vtt)]
    cues = _without_highlights([cue for cue in _without_rolling(cues) if cue.text])
    segments = [without_marks(part) for cue in cues for part in _by_speaker(cue, vtt)]
    said = [each for each in segments if each.text or each.speaker]
    labelled = said if any(_VOICE.search(cue.text) for cue in cues) else without_names(said)
    return one_recording(format, file, carried_on(labelled))


def _cues(file: File, lines: list[str], vtt: bool) -> list[tuple[tuple[float, float], list[str]]]:
    """Return the times and the lines of each cue."""
    cues: list[tuple[tuple[float, float], list[str]]] = []
    skipping = False
    found = [_TIMES.fullmatch(line) if "-->" in line else None for line in lines]
    for n, text in enumerate(lines[:-1]):
        starts_block = not lines[n - 1]
        if times := found[n]:
            cues.append(((clock(times[1]), clock(times[2])), []))
            skipping = False
        elif not text:
            skipping = False
        elif vtt and starts_block and _COMMENT.match(text):
            skipping = True
        elif skipping or (found[n + 1] and (starts_block if vtt else text.isdigit())):
            continue  # A comment, or the next cue's name.
        elif not cues or _BAD_TIMES.match(text):
            raise file.error(n + 1, "expected a cue's times, as in 00:00:01,000 --> 00:00:02,500.")
        else:
            cues[-1][1].append(text)
    return cues


def _without_rolling(cues: list[Segment]) -> list[Segment]:
    """Drop the lines that rolling captions, such as YouTube's, show again in the next cue."""
    repeated = [0, *map(_lines_shown_again, cues, cues[1:])][: len(cues)]
    # In ordinary subtitles a line that comes twice was said twice.
    rolls = any(n and "\n" in cue.text for n, cue in zip(repeated, cues, strict=True))
    is_rolling = rolls and 2 * sum(map(bool, repeated)) >= sum(bool(cue.text) for cue in cues) - 1
    if not (is_rolling or any(_WORD_TIME.search(cue.text) for cue in cues)):
        repeated = [n if _is_flash(cue) else 0 for n, cue in zip(repeated, cues, strict=True)]
    return [
        cue._replace(text="\n".join(cue.text.split("\n")[n:])) if n else cue
        for n, cue in zip(repeated, cues, strict=True)
    ]


def _lines_shown_again(before: Segment, cue: Segment) -> int:
    """Count the first lines of a cue that are the last lines of the one before."""
    if _MARKUP.sub("", cue.text.partition("\n")[0]).strip() not in _MARKUP.sub("", before.text):
        return 0
    shown = [_MARKUP.sub("", line).strip() for line in before.text.split("\n")[-4:]]
    lines = [
        line if _WORD_TIME.search(line) else _MARKUP.sub("", line).strip()
        for line in cue.text.split("\n")
    ]
    if not cue.text or (len(lines) == 1 and (cue.start or 0) > (before.end or 0) + 0.1):
        return 0
    most = len(lines) if _is_flash(cue) else max(len(lines) - 1, 1)
    return max((n for n in range(1, min(most, 4) + 1) if lines[:n] == shown[-n:]), default=0)


def _is_flash(cue: Segment) -> bool:
    """Return whether a cue is too short to hold speech."""
    return 0 < (cue.end or 0) - (cue.start or 0) < 0.025


def _without_highlights(cues: list[Segment]) -> list[Segment]:
    """Merge a cue that is repeated to highlight each of its words in turn."""
    if not any(_HIGHLIGHT.search(cue.text) for cue in cues):
        return cues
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


def _by_speaker(cue: Segment, vtt: bool) -> Iterator[Segment]:
    """Yield a cue without markup, in parts where another speaker may start."""
    parts = ["", *_VOICE.split(cue.text)]
    for speaker, marked in zip(parts[::2], parts[1::2], strict=True):
        text = _MARKUP.sub("", marked)
        if vtt:
            text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        for turn in _NEW_TURN.split(text):
            said = turn.replace("\n", " ").strip().removeprefix(">>")
            yield Segment(said, cue.start, cue.end, speaker.strip() or None)
