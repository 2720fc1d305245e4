"""SubRip and WebVTT subtitles of one recording."""

import html
import re
from collections.abc import Iterable, Iterator

from harness.formats.files import File
from harness.formats.table import Table, one_recording

_TIMES = re.compile(r"\s*\d+:[\d:.,]+\s*-->\s*\d+:[\d:.,]+(?:\s.*)?")
# Other words in angle brackets, such as <unk>, are left to the normalizer.
_MARKUP = re.compile(
    r"<rt(?:\.[^<>]*)?>[^<]*</(?:rt|ruby)>|</?(?:[biuc]|v|font|lang|ruby|span)(?:[ \t.][^<>]*)?>"
    r"|<\d+:[\d:.]+>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_HIGHLIGHT = re.compile(r"<(?:u|b|font)\b", re.IGNORECASE)
_WORD_TIME = re.compile(r"<\d+:[\d:.]+><c>")


def recognizes(file: File) -> bool:
    top = list(filter(str.strip, file.head))[:2]
    return any(line.startswith("WEBVTT") or _TIMES.fullmatch(line) for line in top)


def read(file: File) -> Table:
    lines = [*file.lines(), ""]
    vtt = next(filter(str.strip, lines), "").startswith("WEBVTT")
    cues = list(_cues(file, lines, vtt))
    if any(_WORD_TIME.search(line) for cue in cues for line in cue):
        cues = _without_rolling(cues)
    texts = _without_highlights(" ".join(cue) for cue in cues)
    if vtt:
        texts = (re.sub(r"&#?\w{1,8};", lambda m: html.unescape(m[0]), text) for text in texts)
    return one_recording("vtt" if vtt else "srt", file, texts)


def _cues(file: File, lines: list[str], vtt: bool) -> Iterator[list[str]]:
    cue: list[str] | None = None
    skipping = False
    for n, line in enumerate(lines[:-1]):
        text, starts_block = line.strip(), not lines[n - 1].strip()
        if _TIMES.fullmatch(line):
            if cue:
                yield cue
            cue, skipping = [], False
        elif not text:
            skipping = False
        elif vtt and starts_block and re.match(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)", text):
            skipping = True
        elif skipping or (
            _TIMES.fullmatch(lines[n + 1]) and (starts_block if vtt else text.isdigit())
        ):
            continue  # A comment, or the next cue's name.
        elif cue is None or re.match(r"\d+:\d+[\d:.,]*\s*-+>", text):
            raise file.error(n + 1, "expected a cue's times, as in 00:00:01,000 --> 00:00:02,500.")
        else:
            cue.append(text)
    if cue:
        yield cue


def _without_rolling(cues: list[list[str]]) -> list[list[str]]:
    """YouTube's automatic captions show each line again above the next."""
    fresh, shown = [], None
    for cue in cues:
        fresh.append(cue[1:] if cue[0] == shown else cue)
        shown = _MARKUP.sub("", cue[-1]).strip()
    return fresh


def _without_highlights(cues: Iterable[str]) -> Iterator[str]:
    """A cue that is repeated to highlight each of its words in turn counts once."""
    previous, reached = None, -1
    for cue in cues:
        text = _MARKUP.sub("", cue)
        mark = _HIGHLIGHT.search(cue)
        moves_on = mark.start() > reached if mark else reached >= 0
        if text.split() != previous or not moves_on:
            previous, reached = text.split(), -1
            yield text
        if mark:
            reached = mark.start()
