"""Split one chunk into tokens, and spell out what its digits and symbols stand for."""

import re
from functools import cache

from harness.normalizers.changes import Log, Replacement, Step, apply_steps, compiled, record
from harness.normalizers.characters import CURRENCY_SIGNS, PUNCTUATION, form_and_case, separate
from harness.normalizers.english.lexicon import DOTTED, spelled_word
from harness.normalizers.english.quantities import CURRENCIES, MONTHS, is_ascending
from harness.normalizers.english.spoken import BREAK, NUMBER_WORDS
from harness.normalizers.tables import mapping, word_set
from harness.normalizers.tags import drop_tags

KEEPS_BREAK = NUMBER_WORDS | word_set("numbers", "keep a break")
"""Punctuation after one of these words ends a spoken number, so it stays for now as `BREAK`."""

SIGNS = frozenset(CURRENCIES)

_WHOLE = mapping("english", "written forms")
_SYMBOLS = mapping("english", "symbols")
_SCALES = mapping("numbers", "scale letters")
_DOMAINS = word_set("english", "domains")
_MONEY = f"[{''.join(CURRENCIES)}]"
_AMOUNT = r"\d+(?:[.:]\d+)?"
_PART = rf"[^\s\d{PUNCTUATION}{CURRENCY_SIGNS}%&+=#@]+"
_TOKEN = (
    rf"\d+(?:\.\d+|/\d+|(?:st|nd|rd|th)s?(?![a-z])|'?s(?![a-z]))?"
    rf"|{_PART}(?:'{_PART})*|[,.;:?!]|[^\s{PUNCTUATION}]"
)


def _address(match: re.Match[str]) -> str:
    host, slash, path = match[0].partition("/")
    parts = host.split(".")
    if parts[0] != "www" and _DOMAINS.isdisjoint(parts[1:]) and "@" not in host:
        return match[0]
    return (host + slash + path).replace(".", " dot ").replace("/", " slash ")


def _date(year: str, month: str, day: str, whole: str) -> str:
    valid = 1 <= int(month) <= 12 and 1 <= int(day) <= 31
    return f" {MONTHS[int(month) - 1]} {int(day)} {year} " if valid else whole


def _slashed_date(match: re.Match[str]) -> str:
    first, second, year = match.groups()
    if int(first) > 12 and 1 <= int(second) <= 12:
        return f" {first} {MONTHS[int(second) - 1]} {year} "
    unclear = f" {first} {second} {year} "  # 3/4/2020 is in March or in April
    return _date(year, first, second, unclear) if int(second) > 12 else unclear


def _range(match: re.Match[str]) -> str:
    sign, low, suffix, second_sign, high = match.groups("")
    if (sign or suffix) or ":" in low + high or is_ascending(low, high):
        if sign and not second_sign:
            return f"{low}{suffix} to {sign}{high}"
        return f"{sign}{low}{suffix} to {second_sign}{high}"
    return match[0]


def _time(match: re.Match[str]) -> str:
    hour, minutes = int(match[1]), match[2]
    return f"{hour} o'clock " if minutes == "00" and 0 < hour <= 12 else f"{hour}{minutes} "


def _slash(match: re.Match[str]) -> str:
    top, bottom = match.groups()
    return match[0] if len(bottom) < 4 and is_ascending(top, bottom) else f"{top} {bottom}"


_WITH_DIGITS: list[tuple[str, str, str, Replacement]] = [
    # The rule's name, a character that it needs, its pattern and its replacement.
    (
        "cardinal",
        ",",
        r"(?<![\d,])[1-9]\d{0,2}(?:,\d\d(?=,))*(?:,\d{3})+(?!\d)",
        lambda number: number[0].replace(",", ""),
    ),
    ("decimal", ".", r"(?<![\w.])\.(?=\d)", "0."),
    ("decimal", ".", r"(?<![\d.])\d+(?:\.\d+){2,}", lambda m: m[0].replace(".", " point ")),
    ("date", "-", r"\b([12]\d{3})-(\d\d)-(\d\d)\b", lambda m: _date(m[1], m[2], m[3], m[0])),
    ("date", "/", r"\b(\d\d?)/(\d\d?)/(\d{4}|\d\d)\b", _slashed_date),
    ("sign", "-", rf"(?<![^\s(=])(?:-({_MONEY}?)|({_MONEY})-)(?=\d)", r"minus \1\2"),
    (
        "range",
        "-",
        rf"(?<![\w.:/-])({_MONEY}?)({_AMOUNT})(%|[ap]m|st|nd|rd|th|[kms]|)-({_MONEY}?)"
        rf"({_AMOUNT})(?![\d/]|-\d)",
        _range,
    ),
    ("time", ":", r"(?<![\d:.])([01]?\d|2[0-4]):([0-5]\d)(?![\d:])", _time),
    ("range", ":", r"(?<![\d:])(\d+):([1-9]\d*)(?![\d:])", r"\1 to \2"),
    ("fraction", "/", r"(?<!\d)(\d+)/(\d+)", _slash),
    (
        "currency",
        "",
        rf"({_MONEY}[\d.]+)({'|'.join(_SCALES)})\b",
        lambda m: f"{m[1]} {_SCALES[m[2]]}",
    ),
    ("unit", "mm", r"(?<=\d)-?mm\b", " millimeters"),
    ("unit", "/", r"(?<!\d)(\d+ ?[a-z]{0,12})/(?=[a-z])", r"\1 per "),
    ("unit", "'", r"\b(\d)'(\d\d?)\b(?:\"|'')?", r"\1 feet \2 inches"),
    ("symbol", "#", r"#(?=\d)", " number "),
    ("symbol", "~", r"~(?=\W?\d)", " approximately "),
]
_WITH_OR_WITHOUT: list[tuple[str, str, str, Replacement]] = [
    ("symbol", ".", r"(?<![\w.@-])[\w@-]*(?:\.[\w@-]+)+(?:/[\w./-]*\w)?", _address),
    ("symbol", "#", r"\b([a-g])#", r"\1 sharp "),
    ("symbol", "#", r"#(?=[a-z])", " hashtag "),
    ("symbol", "<", r"^<(?=$|\W?\d)", " less than "),
    ("symbol", ">", r"^>(?=$|\W?\d)", " greater than "),
    ("unit", "/", r"\b(km|m|mi|mg|g|ml|mb|kb|gb|miles)/(?=(?:h|hr|s|kg|l|dl|ml|day|hour)\b)", r"\1 per "),
    ("informal", "in'", r"(?<=[a-z]{2})in'(?![a-z])", lambda m: "in" if m.string[0] == "'" else "ing"),
    ("informal", "'", r"(?<![\w'])'(cause|em|til|till|bout|round)\b(?!')", lambda m: _WHOLE[m[0]]),
]  # fmt: skip


@cache
def _character_steps() -> list[Step]:
    from harness.normalizers.scripts import script_steps

    return [*form_and_case("en"), *script_steps("en"), ("punctuation", separate)]


def _spell_out(text: str, log: Log) -> str:
    rules = _WITH_OR_WITHOUT + _WITH_DIGITS if compiled(r"\d").search(text) else _WITH_OR_WITHOUT
    for rule, needed, pattern, replacement in rules:
        if needed in text:
            before, text = text, compiled(pattern).sub(replacement, text)
            if log is not None:
                record(log, rule, before, text)
    return text


def _tokens(text: str, log: Log) -> list[str]:
    tokens: list[str] = []
    for token in compiled(_DOTTED_ACRONYM + _TOKEN).findall(text):
        if token in ",.;:?!":
            if tokens and tokens[-1] in KEEPS_BREAK:
                tokens.append(BREAK)
        elif token in _SYMBOLS:
            record(log, "symbol", token, _SYMBOLS[token])
            tokens += _SYMBOLS[token].split()
        elif token[0].isdigit():
            tokens.append(token.replace("'", ""))
        elif "." in token:
            tokens.append(spelled_word(token.replace(".", "")))
        else:
            tokens.append(token)
    return tokens


_DOTTED_ACRONYM = r"(?:[a-z]|ph)(?:\.[a-z](?![a-z]))+(?:\.?'?s(?![a-z]))?|"


def split(chunk: str, log: Log) -> list[str]:
    if chunk.rstrip(",") in DOTTED:
        return [chunk.rstrip(",").lower()]
    text = drop_tags(chunk)
    record(log, "tag", chunk, text)
    if log is None and text.isascii() and text.isprintable():
        text = text.lower().replace("`", "'")
    else:
        text = apply_steps(_character_steps(), text, log)
    core = text.strip(',.;?!"()')
    if core == "er" and "ER" in chunk:  # the emergency room, not the filler
        return [spelled_word(core)]
    if core in _WHOLE:
        record(log, "written form", text, _WHOLE[core])
        text = _WHOLE[core]
    elif not core.isalnum():
        text = _spell_out(text, log)
    tokens = _tokens(text, log)
    if log is not None:
        record(log, "punctuation", text, " ".join(token for token in tokens if token != BREAK))
    return tokens
