"""Take out what was not said: colour codes, times, speaker labels, control tokens and tags."""

import re
from collections import Counter
from typing import NamedTuple

from harness.normalizers.cache import compiled
from harness.normalizers.changes import Log, Replacement, Tokenizer, record
from harness.normalizers.tables import LANGUAGES, TAGS
from harness.transcripts.alignment import UNHEARD

_EVENTS = TAGS.word_set("events") | TAGS.word_set("unheard")
_KNOWN = _EVENTS | TAGS.word_set("qualifiers")
_UNHEARD = TAGS.word_set("unheard")
_CONTROL = TAGS.word_set("control") | LANGUAGES.word_set("two letters")
_ROLES = TAGS.word_set("roles")

_IGNORE = "IGNORETIMESEGMENTINSCORING"
_CLOCK = r"\d{1,3}(?::\d\d){1,2}(?:[.,]\d{1,3})?"
_TIME = rf"(?:{_CLOCK}|\d{{1,6}}(?:\.\d{{1,3}})?s?)"
_SPAN = rf" ?{_TIME} {{0,3}}(?:--?>|→) {{0,3}}{_TIME} ?"
_INSTANT = rf"(?:{_CLOCK}|\d+\.\d+s|\d+\.\d\d+)(?: ?[-–,] ?{_TIME})?"
_SPEAKER = r"(?i:speaker|spk)(?:[ _:-]?\d{1,3}|[ _][A-Z?])"
_LABEL = rf"(?m)(?:^ {{0,9}}|(?<!\w)(?=S|speaker_|spk))(?:{_SPEAKER}|^S\d\d?) {{0,3}}:(?!\d)"
_NAME = r"[^\W\d_a-z][\w.'’-]{0,24}"
_NAME_LABEL = rf"(?m)^[ \t]{{0,9}}({_NAME}(?: {_NAME}){{0,2}}(?: \d\d?)?) {{0,3}}:(?!\S)"
_TAG_END = r"([^\[\]<>(){}*【】（）［］]{1,60})[\]>)}*】）］]"


def _names(whole: re.Match[str]) -> str:
    """Drop the names that open the lines of a dialogue. A lone "Note:" is speech."""
    if "\n" not in (text := whole[0]):
        return text
    labels = Counter(compiled(_NAME_LABEL).findall(text))
    are_roles = all(len(name) == 1 or name.lower() in _ROLES for name in labels)
    is_dialogue = len(labels) > 1 and (are_roles or max(labels.values()) > 1)
    if is_dialogue and compiled(_NAME_LABEL).match(text.lstrip()):
        return compiled(_NAME_LABEL).sub(" ", text)
    return text


def _control_token(match: re.Match[str]) -> str:
    name = match[1].lower()
    language, dash, _ = name.partition("-")
    is_known = name in _CONTROL or (dash and language in _CONTROL and len(name) < 11)
    return " " if is_known else match[0]


def _word_tag(match: re.Match[str]) -> str:
    """Drop sclite's `;tag`, except in punctuated text, where it is a missing space."""
    return match[0] if compiled(r"[,.:?!]|;(?!\S)").search(match.string[:200]) else ""


def _tag(match: re.Match[str]) -> str:
    if match[0][0] == "(" and compiled(r"[\s+]\d{3}").search(match[0]):  # "(ring 999)"
        return match[0]
    words = compiled(r"[^\s\d_/|:.,!+\-]+").findall(match[1].lower())
    if not _KNOWN.issuperset(words) or _EVENTS.isdisjoint(words):
        return match[0]
    return " " if _UNHEARD.isdisjoint(words) else f" {UNHEARD} "


class MarkupRule(NamedTuple):
    name: str
    pattern: str
    replacement: Replacement = " "
    needs: str = ""
    """A pattern that must occur, for one that starts with no fixed sign and so is slow to find."""

    @property
    def sign(self) -> str:
        return (self.needs or self.pattern).lstrip("\\")[0]


_TAGS = [MarkupRule("tag", re.escape(opening) + _TAG_END, _tag) for opening in "[<({*【（［"]
_RULES = [
    MarkupRule("colour code", "\x1b" + r"\[[\d;]*[A-Za-z]", ""),
    MarkupRule("timestamp", rf"\[(?:{_SPAN}|{_INSTANT})\]"),
    MarkupRule("timestamp", rf"\((?:{_SPAN}|(?=0\d?:|\d+:\d+[:.]){_CLOCK})\)"),
    MarkupRule("timestamp", rf"(?<![\d:]){_CLOCK} --> {_CLOCK}", needs=r">(?<=-->)"),
    MarkupRule("timestamp", r"(?m)^ {0,9}\d\d:\d\d:\d\d(?:[.,]\d+)?(?!\S)", needs=r":\d\d:"),
    MarkupRule("speaker label", rf"\[(?:{_SPEAKER}|SPEAKER_TURN|S\d\d?)\]:?"),
    MarkupRule("speaker label", rf"\({_SPEAKER}\):?"),
    MarkupRule("speaker label", _LABEL, needs=r":(?<=[\dA-Z? ]:)(?!\d)"),
    MarkupRule("speaker label", r"(?s).+", _names, needs=r":(?!\S)"),
    MarkupRule("speaker label", r">(?<!\S>)>+(?!\S)"),
    MarkupRule("control token", r"language [A-Z][\w,]{0,40} ?<asr_text>", needs="<asr_text>"),
    MarkupRule("control token", r"<(?:\|[^<>|]{1,40}\||(?i:spk|speaker)[:_]?\d+|[\d:.]{4,12})>"),
    MarkupRule("control token", r"</?([A-Za-z_/-]{1,20})>", _control_token),
    MarkupRule("control token", r"\[_[A-Z]+_\d*\]"),
    MarkupRule("control token", r"\((?<=[A-Za-z']\()\d\)(?!\w)", ""),
    MarkupRule("control token", r";(?<=[A-Za-z0-9'];)[A-Za-z_][\w;=-]*", _word_tag),
    MarkupRule("control token", r"(?i)ignore_time_segment_in_scoring", needs="_(?i:time)_"),
    MarkupRule("control token", r"%(?i:hesitation)\b"),
    *_TAGS,
]
_SIGNED_RULES = [(rule.sign, rule) for rule in _RULES]
_SIGNS = {rule.sign for rule in _RULES}
_ANY_SIGN = f"[{re.escape(''.join(sorted(_SIGNS)))}]"
_FLAG_SIGNS = bytes(0xFF if chr(code) in _SIGNS else code for code in range(256))
"""Makes a text that has one of the signs fail `isascii`: the quickest way to look for them all."""


def strip_markup(text: str, log: Log = None) -> str:
    """Return the text without markup, and with `UNHEARD` for each tag such as <inaudible>."""
    text = text.replace(_IGNORE, " ")
    for sign, rule in _SIGNED_RULES:
        if sign in text and (not rule.needs or compiled(rule.needs).search(text)):
            before, text = text, compiled(rule.pattern).sub(rule.replacement, text)
            if log is not None:
                record(log, rule.name, before, text.replace(UNHEARD, " "))
    return text


def count_tags(text: str) -> int:
    """Return how many non-speech tags and written-out hesitations a text has."""
    if not _has_sign(text):
        return 0
    found = (match for rule in _TAGS for match in compiled(rule.pattern).finditer(text))
    return sum(_tag(match) != match[0] for match in found) + text.lower().count("%hesitation")


def _has_sign(text: str) -> bool:
    if text.isascii():
        return not text.encode().translate(_FLAG_SIGNS).isascii() or _IGNORE in text
    return compiled(_ANY_SIGN).search(text) is not None


def without_markup(tokenizer: Tokenizer, marks: list[str]) -> Tokenizer:
    """Return a tokenizer that reads only speech, and puts `marks` where some was unheard."""

    def words(text: str, log: Log = None) -> list[str]:
        if not _has_sign(text):
            return tokenizer(text, log)
        first, *others = strip_markup(text, log).split(UNHEARD)
        found = tokenizer(first, log)
        for piece in others:
            found += marks + tokenizer(piece, log)
        return found

    return words
