"""Read a short text file of only words, in a tenth of the time that it takes to tell a format.

A folder may hold 100,000 of these. Any file that a reader might take something from is left to it.
"""

import os
import re

from harness.formats.markup import is_document

_SHORT = 2**16
_READ = os.O_RDONLY | getattr(os, "O_BINARY", 0)

_SIGNS = b":|\t\x1b\0[{(<@=_"
_START = re.compile(r"#|[\d.s]+[-\s,]+\d|WEBVTT|start[,;]end")
_TAG = r"[\[{(<][^\W\d][\w ]*[\]})>]"
_IN_ONE_LINE = re.compile(rf"[|\t\x1b\0=_]|\d:\d\d|(?i:speaker|spk)|\A(?!{_TAG})[\[{{(<@]")
_IN_LINES = re.compile(r"\A\S*[\d.]|\d\s+\d|^[^\S\n]*(?i:speaker)", re.MULTILINE)


def only_words(path: str) -> str | None:
    """Return the words of a UTF-8 file, or `None` if it may hold more than words."""
    descriptor = os.open(path, _READ)
    try:
        content = os.read(descriptor, _SHORT)
        text = content.decode().removeprefix("\ufeff").strip()
    except UnicodeError:
        return None
    finally:
        os.close(descriptor)
    if len(content) == _SHORT or _START.match(text) or "->" in text or "\ufeff" in text:
        return None
    has_sign = len(content.translate(None, _SIGNS)) < len(content) or "：" in text
    if "\n" not in text and "\r" not in text:
        return None if has_sign and (_IN_ONE_LINE.search(text) or is_document(text)) else text
    lines = text.replace("\r", "\n")
    if has_sign or _IN_LINES.search(lines):
        return None
    return " ".join(filter(None, map(str.strip, lines.split("\n"))))
