"""Refuse text that is plainly not speech: markup or timestamps in a shape that no reader knows."""

import re

from harness.formats.files import File
from harness.transcripts.errors import HarnessError

COLOUR = re.compile(r"\x1b\[[\d;]*m")

_DOCUMENT = (
    "(?i)"
    r"<\?xml|<!doctype|<(?:html|body|p|div|tt|sami|trans|transcript)[\s>]"
    r"|<(\w{2,})[^<>]*>\s*<\w(?s:.*)</\1>$"  # An element that holds all others.
    r"|\{\\rtf|\[script info\]|\{\d+\}\{\d+\}|#!MLF!#"  # RTF, SubStation, MicroDVD and HTK.
    r"|\[?\s*\{\s*'\w+':|\[\s*'[^\n]*'\]$|\[?\w+\(\w+=|\w+ \{\n"  # What print() makes of a result.
    r"|Traceback \(most recent call last\)"
)
_TIMESTAMP = re.compile(
    r"\b0?0:\d\d:\d\d|\b00:\d\d[.,]\d|\d[:.]\d+s?\s*--?>\s*\d"  # No one says these.
    r"|^\[\d+:\d\d[\d:.,]*\]|^\d+\.\d+s[-\s,]+\d+\.\d+s\b"
)
_CLOCK = r"\d+(?::\d\d){1,2}(?:[.,]\d+)?"
_BESIDE_A_NAME = re.compile(rf"^\({_CLOCK}\)|(?:\s\s|\t|\(|\] ){_CLOCK}\)?:?$")
_NUMBERS = re.compile(r"(\d{1,15}(?:\.\d+)?)[-\s,]+(\d{1,15}(?:\.\d+)?):?\s+[^\W\d]")


def check_plain(file: File, lines: list[str], format: str) -> None:
    """Refuse the file unless the user gave its format. `format` would read it as it stands."""
    top = [line.strip()[:1000] for line in lines[:200] if line.strip()]
    if file.source.format or not top:
        return
    if is_document("\n".join([*top[:-1][:2], top[-1] if len(lines) <= 200 else lines[-1]])):
        raise unknown_shape(file, f"markup ({top[0][:40]!r})", format)
    if timed := _timed_lines(top):
        raise unknown_shape(file, f"timestamps ({timed[0][:40]!r})", format)


def is_document(text: str) -> bool:
    # Without one of these signs, the pattern need not even be compiled.
    return re.search(r"[<{\[(#]", text) is not None and re.match(_DOCUMENT, text) is not None


def unknown_shape(file: File, found: str, format: str) -> HarnessError:
    return file.error(
        None,
        f"has {found} in no format that is known. Save it as subtitles or plain text. To score "
        f"it as it stands, say --format {format} (for outputs --hyp-format {format}).",
    )


def _timed_lines(lines: list[str]) -> list[str]:
    """Return the lines with timestamps, unless those may be times that were said."""
    for pattern, fewest in ((_TIMESTAMP, 1), (_BESIDE_A_NAME, 2)):
        timed = list(filter(pattern.search, lines))
        if len(timed) >= max(fewest, len(lines) / 5):
            return timed
    # A copied YouTube transcript has a time alone on every other line.
    alone = lines[::2]
    if len(lines) > 1 and alone[0][:2] == "0:" and all(re.fullmatch(_CLOCK, x) for x in alone):
        return alone
    return lines if _are_intervals(lines) else []


def _are_intervals(lines: list[str]) -> bool:
    """Return whether each line has a start and an end that move on from 0, as in HTK and TIMIT."""
    rows = [row for row in map(_NUMBERS.match, lines) if row]
    if len(rows) < len(lines):
        return False
    times = [float(time) for row in rows for time in row.groups()]
    is_long = len(rows) > 2 or (times[0] == 0 and len(rows[0][2]) > 3)
    return is_long and times == sorted(times)
