"""The times and speaker labels that tools put into a transcript's text."""

import re

from harness.normalizers.cache import compiled
from harness.transcripts.labels import ROLE, find_names

CLOCK = r"\d{1,3}(?::\d\d){1,2}(?:[.,]\d{1,3})?"
_TIME = rf"(?:{CLOCK}|\d{{1,6}}(?:\.\d{{1,6}})?s?)"
SPAN = rf" ?{_TIME} {{0,3}}(?:--?>|→) {{0,3}}{_TIME} ?"
INSTANT = rf"(?:{CLOCK}|\d{{1,6}}\.\d+s|\d{{1,6}}\.\d\d+)(?: ?[-–,] ?{_TIME})?"
BARE_TIMES = (
    r"\d{1,6}\.\d{6}\t\d{1,6}\.\d{6}(?!\S)"  # Audacity
    r"|\d{1,6}\.\d{1,3}s ?- ?\d{1,6}\.\d{1,3}s ?:"  # NeMo
    r"|(?:0\d:\d\d:\d\d(?:[.,]\d+)?|\d\d:\d\d:\d\d[.,]\d+)(?!\S)"
)
"""Without brackets, these are markup only at the start of a line."""
_OPENING_TIMES = rf"\[(?:{SPAN}|{INSTANT})\]|{CLOCK} --> {CLOCK}|{BARE_TIMES}"
SPEAKER = r"(?i:speaker|spk)(?:[ _:-]?\d{1,3}|[ _][A-Z?])"
LABEL = (
    rf"(?m)(?:^ {{0,9}}|(?<!\w)(?=S|speaker_|spk))(?:{SPEAKER}|^S\d\d?) {{0,3}}[:：](?!\d)"
    r"|\bSPEAKER: (?:S\d{1,3}|UU)\b"  # Speechmatics
)
LABEL_LINE = (
    rf"(?m)^ {{0,9}}(?=S){SPEAKER}"
    rf"(?:(?:[ \t]{{1,9}}{CLOCK})?[ \r]{{0,9}}\n(?=[ \r\n]{{0,9}}\S)|[ \t]{{1,9}}\d\d:\d\d:\d\d\b)"
)
"""A label with no colon: alone on its line, or before a time."""
_ROLE_LABEL = rf"(?<!\S)(?=[A-Z])({ROLE}):(?!\S)"


def without_names(whole: re.Match[str]) -> str:
    """Drop the names that open the lines of a dialogue. Their times, if any, stay for now."""
    lines = [line for line in map(str.strip, whole[0].split("\n")) if line]
    times = [time[0] if time else "" for time in map(compiled(_OPENING_TIMES).match, lines)]
    lines = [line[len(time) :].lstrip() for time, line in zip(times, lines, strict=True)]
    names = find_names(lines, are_timed=any(times))
    if not any(names):
        return _without_roles(whole[0])
    rows = zip(times, lines, names, strict=True)
    return "\n".join(f"{time} {line[name.end() if name else 0 :]}" for time, line, name in rows)


def _without_roles(text: str) -> str:
    """Drop the labels of a dialogue on one line: "Doctor: Any pain? Patient: No." """
    roles = compiled(_ROLE_LABEL)
    return roles.sub(" ", text) if roles.match(text) and len({*roles.findall(text)}) > 1 else text
