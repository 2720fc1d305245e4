"""Split one chunk into tokens."""

from harness.normalizers.cache import compiled
from harness.normalizers.changes import Log, TextRule, apply_rules, record
from harness.normalizers.characters import CURRENCY_SIGNS, PUNCTUATION, form_and_case, separate
from harness.normalizers.languages.en.lexicon import spelled_word
from harness.normalizers.languages.en.notation import spell_out
from harness.normalizers.languages.en.spelling import without_accents
from harness.normalizers.languages.en.spoken import BREAK, NUMBER_WORDS
from harness.normalizers.languages.en.tables import NUMBERS, WORD_LISTS
from harness.normalizers.scripts import script_rules

_KEEPS_BREAK = NUMBER_WORDS | NUMBERS.word_set("keep a break")
"""Punctuation after one of these words ends a spoken number, so it stays for now as `BREAK`."""

_DOTTED = WORD_LISTS.mapping("dotted")
_WHOLE = WORD_LISTS.mapping("written forms")
_SYMBOLS = WORD_LISTS.mapping("symbols")
_SQUARED = WORD_LISTS.mapping("superscripts")

MARKS_MATTER = _KEEPS_BREAK | {word.lower().rstrip(".") for word in _DOTTED}
"""Words whose capitals or following punctuation matter."""

OPENING = "\"'“‘«(["
_CLOSING = "\"'”’»)],;:?!…"
"""Around a word, these change nothing in its reading. A dot can."""
CLOSING_OR_DOT = f"{_CLOSING}."

_PAUSES = frozenset(",.;:?!")
_PART = rf"[^\s\d{PUNCTUATION}{CURRENCY_SIGNS}%&+=#@]+"
_TOKEN = (
    r"(?:[a-z]|ph)(?:\.[a-z](?![a-z]))+(?:\.?'?s(?![a-z]))?"  # u.s.a
    r"|[2-6]g(?![a-z])"  # a mobile network
    r"|\d+(?:\.\d+|/\d+|(?:st|nd|rd|th|'?s)(?![a-z]))?"
    rf"|{_PART}(?:'{_PART})*|[,.;:?!]|[^\s{PUNCTUATION}]"
)
_CHARACTER_RULES = [*form_and_case("en"), *script_rules("en", {}), ("punctuation", separate)]
_ASCII_RULES: list[TextRule] = [("case", str.lower)]
"""The only one of those that applies to plain text."""


def _plain_characters(text: str, log: Log) -> str:
    if "²" in text:
        for written, spoken in _SQUARED.items():
            before, text = text, text.replace(written, f" {spoken} ")
            record(log, "unit", before, text)
    is_plain = text.isascii() and text.isprintable() and "`" not in text
    return apply_rules(_ASCII_RULES if is_plain else _CHARACTER_RULES, text, log)


def _tokens(text: str, log: Log) -> list[str]:
    tokens: list[str] = []
    for token in compiled(_TOKEN).findall(text):
        if token.isalnum():
            tokens.append(token)
        elif token in _PAUSES:
            if tokens and tokens[-1] in _KEEPS_BREAK:
                tokens.append(BREAK)
        elif token in _SYMBOLS:
            record(log, "symbol", token, _SYMBOLS[token])
            tokens += _SYMBOLS[token].split()
        elif token[0].isdigit():
            tokens.append(token.replace("'", ""))
        else:
            tokens.append(spelled_word(token.replace(".", "")) if "." in token else token)
    return tokens


def between_dashes(chunk: str) -> list[str]:
    """Split at long dashes, which end a number as any punctuation does."""
    return compiled("—|--+").sub("; ", chunk).split() if "—" in chunk or "--" in chunk else [chunk]


def split(chunk: str, log: Log) -> list[str]:
    bare = chunk.lstrip(OPENING).rstrip(_CLOSING)
    if dotted := _DOTTED.get(bare) or _DOTTED.get(bare.rstrip(CLOSING_OR_DOT)):
        record(log, "abbreviation", chunk, dotted)
        return [dotted]
    text = _plain_characters(chunk.replace("…", ","), log)
    bare = text.strip(' ,.;:?!"()[]')
    if whole := _WHOLE.get(bare) or _WHOLE.get(bare.strip(CLOSING_OR_DOT)):
        record(log, "written form", text, whole)
        text = whole
    else:
        text = spell_out(text, log)
    tokens = _tokens(text, log)
    if log is not None:
        record(log, "punctuation", text, " ".join(token for token in tokens if token != BREAK))
    return tokens if text.isascii() else [without_accents(token, log) for token in tokens]
