"""Take out what was not said: colour codes, times, speaker labels, control tokens and tags."""

import re
from typing import NamedTuple

from harness.normalizers.cache import Cache, compiled
from harness.normalizers.changes import Log, Replacement, Tokenizer, record
from harness.normalizers.labels import (
    BARE_TIMES,
    CLOCK,
    INSTANT,
    LABEL,
    LABEL_LINE,
    SPAN,
    SPEAKER,
    without_names,
)
from harness.normalizers.tables import COMMON_WORDS, TAGS
from harness.normalizers.tags import OPENINGS, TAG_END, without_control_token, without_tag
from harness.transcripts.alignment import UNHEARD

_IGNORE = "IGNORETIMESEGMENTINSCORING"
_HESITATION = r"%(?i:hesitation\b|(?<!\S%)(?:u[hm]+|[ae]h|er|hmm?|mm|huh)\b)"
"""As IBM and NIST write one."""
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'", "nbsp": " "}
_ENTITIES |= {"#39": "'", "#x27": "'"}
_NEVER_A_WORD_TAG = TAGS.word_set("after a semicolon") | COMMON_WORDS.word_set("en")


def _without_word_tag(match: re.Match[str]) -> str:
    """Drop sclite's `;tag`, except where the semicolon only lacks its space."""
    is_punctuated = compiled(r"[,.:?!]|;(?!\S)").search(match.string, 0, 200)
    return match[0] if is_punctuated or match[0][1:].lower() in _NEVER_A_WORD_TAG else ""


class MarkupRule(NamedTuple):
    name: str
    pattern: str
    replacement: Replacement = " "
    signs: str = ""
    """Characters of which a match holds one. By default, the first of the pattern."""
    at_sign: str = ""
    """What must match at one of the signs, where the pattern does not start with its sign."""

    def may_match(self, text: str) -> bool:
        """Look only where the signs are: a pattern takes far longer to search a whole text."""
        for sign in self.signs:
            at = -1
            while (at := text.find(sign, at + 1)) >= 0:
                if compiled(self.at_sign or self.pattern).match(text, at):
                    return True
        return False


_TAGS = [MarkupRule("tag", re.escape(sign) + TAG_END, without_tag, sign) for sign in OPENINGS]
_RULES = [
    MarkupRule("colour code", "\x1b" + r"\[[\d;]*[A-Za-z]", ""),
    MarkupRule("entity", f"&({'|'.join(_ENTITIES)});", lambda match: _ENTITIES[match[1]]),
    MarkupRule("speaker label", r"(?s).+", without_names, ":：", r":(?!\S)|："),
    MarkupRule("speaker label", LABEL_LINE, " ", "\n:", r"(?<=[\dA-Z? \r])\n|:\d\d"),
    MarkupRule("timestamp", rf"\[(?:{SPAN}|{INSTANT})\]"),
    MarkupRule("timestamp", rf"\((?:{SPAN}|(?=0\d?:|\d+:\d+[:.]){CLOCK})\)"),
    MarkupRule("timestamp", rf"(?<![\d:]){CLOCK} --> {CLOCK}", " ", ">", "(?<=--)>"),
    MarkupRule("timestamp", rf"(?m)^ {{0,9}}(?:{BARE_TIMES})", " ", ":\t", r"\t|:\d\d:|(?<=[s ]):"),
    MarkupRule("speaker label", rf"\[(?:{SPEAKER}|SPEAKER_TURN|S\d\d?)\]:?"),
    MarkupRule("speaker label", rf"\({SPEAKER}\):?"),
    MarkupRule("speaker label", LABEL, " ", ":：", r"[:：](?<=[\dA-Z? ].)(?!\d)"),
    MarkupRule("speaker label", r">(?<!\S>)>+(?!\S)"),
    MarkupRule("control token", r"language [A-Z][\w,]{0,40} ?<asr_text>", " ", "<", "<asr_"),
    MarkupRule("control token", r"<(?:\|[^<>|]{1,40}\||(?i:spk|speaker)[:_ ]?\d+|[\d:.]{4,12})>"),
    MarkupRule("control token", r"</?([A-Za-z_/-]{1,20}(?:-419)?)>", without_control_token),
    MarkupRule("control token", r"<(?:font [a-z]+=|[cv]\.|v (?=[A-Z]))[^<>]{1,80}>"),
    MarkupRule("control token", r"\{\\[a-z][^{}]{0,80}\}"),
    MarkupRule("control token", r"\[_[A-Z]+_\d*\]"),
    MarkupRule("control token", r"\((?<=[A-Za-z']\()\d\)(?!\w)", ""),
    MarkupRule("control token", r";(?<=[A-Za-z0-9'];)[A-Za-z_][\w;=-]*", _without_word_tag),
    MarkupRule("control token", r"(?i)ignore_time_segment_in_scoring", " ", "_", "(?i)_time_"),
    MarkupRule("control token", _HESITATION),
    *_TAGS,
]
_RULES = [rule._replace(signs=rule.signs or rule.pattern.lstrip("\\")[0]) for rule in _RULES]
_SIGNS = frozenset("".join(rule.signs for rule in _RULES))
_ANY_SIGN = f"[{re.escape(''.join(_SIGNS))}]"
_FLAG_SIGNS = bytes(0xFF if chr(code) in _SIGNS else code for code in range(256))
"""Makes a text that has one of the signs fail `isascii`: the quickest way to look for them all."""


def _rules_for(signs: str) -> list[MarkupRule]:
    signs += "<>" * ("&" in signs)  # &lt; has yet to become one
    return [rule for rule in _RULES if any(sign in signs for sign in rule.signs)]


_known_rules = Cache(_rules_for)


def strip_markup(text: str, log: Log = None) -> str:
    """Return the text without markup, and with `UNHEARD` for each tag such as <inaudible>."""
    text = text.replace(_IGNORE, " ")
    for rule in _known_rules["".join(filter(text.__contains__, _SIGNS))]:
        if rule.may_match(text):
            before, text = text, compiled(rule.pattern).sub(rule.replacement, text)
            if log is not None:
                record(log, rule.name, before, text.replace(UNHEARD, " "))
    return text


def count_tags(text: str) -> int:
    """Return how many non-speech tags and written-out hesitations a text has."""
    rules = (rule for rule in _TAGS if rule.signs in text)
    found = (match for rule in rules for match in compiled(rule.pattern).finditer(text))
    hesitations = compiled(_HESITATION).findall(text) if "%" in text else ()
    return sum(without_tag(tag) != tag[0] for tag in found) + len(hesitations)


def without_markup(tokenizer: Tokenizer, marks: list[str]) -> Tokenizer:
    """Return a tokenizer that reads only speech, and puts `marks` where some was unheard."""

    def words(text: str, log: Log = None) -> list[str]:
        if text.isascii():
            is_plain = text.encode().translate(_FLAG_SIGNS).isascii()
        else:
            is_plain = not compiled(_ANY_SIGN).search(text)
        if is_plain and _IGNORE not in text:
            return tokenizer(text, log)
        first, *others = strip_markup(text, log).split(UNHEARD)
        found = tokenizer(first, log)
        for piece in others:
            found += marks + tokenizer(piece, log)
        return found

    return words
