"""Split one chunk into tokens."""

from functools import cache

from harness.normalizers.cache import compiled
from harness.normalizers.changes import Log, Step, apply_steps, record
from harness.normalizers.characters import CURRENCY_SIGNS, PUNCTUATION, form_and_case, separate
from harness.normalizers.english.lexicon import spelled_word
from harness.normalizers.english.notation import spell_out
from harness.normalizers.english.spoken import BREAK, NUMBER_WORDS
from harness.normalizers.tables import mapping, word_set
from harness.normalizers.tags import drop_tags

_KEEPS_BREAK = NUMBER_WORDS | word_set("numbers", "keep a break")
"""Punctuation after one of these words ends a spoken number, so it stays for now as `BREAK`."""

_DOTTED = mapping("english", "dotted")
_WHOLE = mapping("english", "written forms")
_SYMBOLS = mapping("english", "symbols")
_SQUARED = mapping("english", "superscripts")

SPECIAL_WORDS = _KEEPS_BREAK | {word.lower().rstrip(".") for word in _DOTTED}
"""Words whose capitals or following punctuation matter."""

OPENING = "\"'“‘«(["
_CLOSING = "\"'”’»)],;:?!…"
"""Around a word, these change nothing in its reading. A dot can."""
CLOSING_OR_DOT = f"{_CLOSING}."

_PAUSES = frozenset(",.;:?!")
_PART = rf"[^\s\d{PUNCTUATION}{CURRENCY_SIGNS}%&+=#@]+"
_TOKEN = (
    r"(?:[a-z]|ph)(?:\.[a-z](?![a-z]))+(?:\.?'?s(?![a-z]))?"  # u.s.a
    r"|\d+(?:\.\d+|/\d+|(?:st|nd|rd|th|'?s)(?![a-z]))?"
    rf"|{_PART}(?:'{_PART})*|[,.;:?!]|[^\s{PUNCTUATION}]"
)
_SIMPLE = r"[a-z]+(?:(?:-|(?<!in)')[a-z]+)*-?[,.?;]{0,2}"
"""Words with hyphens or apostrophes. No rule of `spell_out` applies to them."""


@cache
def _character_steps() -> list[Step]:
    from harness.normalizers.scripts import script_steps

    return [*form_and_case("en"), *script_steps("en"), ("punctuation", separate)]


def _plain_characters(chunk: str, log: Log) -> str:
    text = drop_tags(chunk)
    record(log, "tag", chunk, text)
    if log is None and text.isascii() and text.isprintable():
        return text.lower().replace("`", "'")
    if "²" in text:
        for written, spoken in _SQUARED.items():
            before, text = text, text.replace(written, f" {spoken} ")
            record(log, "unit", before, text)
    return apply_steps(_character_steps(), text, log)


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


def split(chunk: str, log: Log) -> list[str]:
    bare = chunk.lstrip(OPENING).rstrip(_CLOSING)
    if dotted := _DOTTED.get(bare) or _DOTTED.get(bare.rstrip(CLOSING_OR_DOT)):
        record(log, "abbreviation", chunk, dotted)
        return [dotted]
    # Transcripts mark trailing off with "…", and it would be all that is not ASCII in most.
    text = chunk.lower().replace("…", ",")
    simple = log is None and compiled(_SIMPLE).fullmatch(text)
    if not simple:
        text = _plain_characters(chunk, log)
    bare = text.strip(' ,.;:?!"()[]')
    if whole := _WHOLE.get(bare) or _WHOLE.get(bare.strip(CLOSING_OR_DOT)):
        record(log, "written form", text, whole)
        text = whole
    elif not simple:
        text = spell_out(text, log)
    tokens = _tokens(text, log)
    if log is not None:
        record(log, "punctuation", text, " ".join(token for token in tokens if token != BREAK))
    return tokens
