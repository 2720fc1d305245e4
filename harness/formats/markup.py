"""Refuse text that is plainly not speech: markup or timestamps in a shape that no reader knows."""

import re

from harness.formats.files import File

COLOUR = re.compile(r"\x1b\[[\d;]*m")

_DOCUMENT = re.compile(
    r"<\?xml|<!doctype|<(?:html|body|p|div|tt|sami|trans|transcript)[\s>]|\{\\rtf|\[script info\]"
    r"|\{\d+\}\{\d+\}|\[?\s*\{\s*'\w+':",
    re.IGNORECASE,
)
_TIMESTAMP = re.compile(
    r"\d:\d\d:\d\d|\d:\d\d[.,]\d|\d\s*--?>\s*\d"  # No one says these.
    r"|^[\[(]\d+:\d\d[\])]|(?:\s\s|\t|\()\d+:\d\d\)?:?$"  # A time before words or after a name.
    r"|^\d+\.\d+s?[-\s,]+\d+\.\d+s?:?\s+[^\W\d]"
)


def check_plain(file: File, lines: list[str], format: str) -> None:
    """Refuse the file unless the user gave its format. `format` would read it as it stands."""
    top = [line.strip()[:1000] for line in lines[:200] if line.strip()]
    if file.source.format or not top:
        return
    timed = [line for line in top if _TIMESTAMP.search(line)]
    # A copied YouTube transcript has a time alone on every other line.
    alone = [line for line in top[::2] if re.fullmatch(r"\d+:\d\d", line)]
    if _DOCUMENT.match(top[0]):
        found = f"markup ({top[0][:40]!r})"
    elif len(timed) > max(1, len(top) / 5) or (len(alone) > 1 and alone == top[::2] != top):
        found = f"timestamps ({(timed or alone)[0][:40]!r})"
    else:
        return
    raise file.error(
        None,
        f"has {found} in no format that is known. Save it as subtitles or plain text. To score "
        f"it as it stands, say --format {format} (for outputs --hyp-format {format}).",
    )
