"""Tell a file's format from its name and content."""

import re
from collections.abc import Callable

from harness.formats import registry
from harness.formats.files import File, split_name

_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*(?:"|$)|\s*\[\s*(?:"[^"]*"\s*[,\]]|\]\s*$)')
_UNREADABLE = (".xls", ".ods", ".doc", ".docx", ".pdf", ".zip", ".tar", ".tgz", ".bz2", ".xz")


def detect(file: File) -> str | None:
    """The format, or `None` for lines of text that may or may not carry ids."""
    stem, suffix = split_name(file.source.path)
    if suffix in _UNREADABLE:
        raise file.error(None, f"cannot read {suffix} files. Unpack it, or save it as CSV or text.")
    if file.binary_format:
        return file.binary_format
    if suffix == ".txt" and stem.endswith(".trans"):
        return "librispeech"
    format = registry.SUFFIXES.get(suffix)
    if format == "tsv":
        from harness.formats import fleurs, recording

        if recording.recognizes(file):
            return "recording"
        return "fleurs" if fleurs.recognizes(file) else format
    return format or (None if file.in_folder else _by_content(file))


def _by_content(file: File) -> str | None:
    from harness.formats import ctm, delimited, fleurs, icefall, recording, stm, subtitles

    lines = [line.strip() for line in file.head if line.strip() and not line.startswith(";;")]
    if not lines:
        return None
    if _JSON.match("\n".join(lines[:3])):
        return "json"
    if lines[0].lower().startswith("token|"):
        return "nlp"
    if icefall.LINE.fullmatch(lines[0]):
        return "icefall"
    # The first word of an stm could pass for a ctm's, if its speaker is a number.
    if _has_times(lines, ctm.LINE.fullmatch, 3) and not any(
        re.fullmatch(r"(?:\S+\s+){3}(?:[\d.]+\s+){2}\D.*", line) for line in lines
    ):
        return "ctm"
    if _has_times(lines, stm.LINE.fullmatch, 4):
        return "stm"
    for format, recognizes in (
        ("srt", subtitles.recognizes),
        ("recording", recording.recognizes),
        ("fleurs", fleurs.recognizes),
        ("csv", delimited.recognizes),
    ):
        if recognizes(file):
            return format
    return None


def _has_times(lines: list[str], match: Callable[[str], re.Match[str] | None], start: int) -> bool:
    """Whether most lines have a channel and two times, unlike a transcript of digits."""
    rows = [row for row in map(match, lines) if row]
    if len(rows) <= 0.8 * len(lines):
        return False
    if all(row[2] in ("A", "B") for row in rows):
        return True
    one_channel = all(re.fullmatch(r"(?:ch(?:annel)?_?)?[A-Z\d]", row[2]) for row in rows)
    points = sum("." in row[start] + row[start + 1] for row in rows)
    return points > 0 if one_channel else points > max(2, len(rows) / 2)
