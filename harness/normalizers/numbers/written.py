"""What only punctuation tells about a number, noted before the punctuation is dropped."""

import re
from collections.abc import Callable

from harness.normalizers.changes import TextRule
from harness.normalizers.characters import CURRENCY_SIGNS
from harness.normalizers.numbers.vocabulary import Vocabulary

# Mathematical signs, since those outlast the punctuation rule. No token that is scored has them.
PAUSE = "∣"
"""Ends a number: "zwanzig, drei" is not 23."""
FULL_STOP = "∙"
"""The pause after digits that may make them an ordinal."""
PAUSES = (PAUSE, FULL_STOP)

SIGN = re.compile(f"[{CURRENCY_SIGNS}]|usd|eur|gbp|chf|rs")
"""The last word of a currency that may stand before its amount."""

_LETTER = "[a-zß-öø-ɏа-яء-ي\u0900-\u0963ḁ-ỿ]"
"""Of the scripts that put spaces between words."""
_DIGIT = re.compile("[0-9]")
_YEAR, _DAY = "[12][0-9]{3}", "[0-3]?[0-9]"
_DATE = re.compile(f"(?<![0-9-])(?:{_YEAR}-[01]?[0-9]-{_DAY}|{_DAY}-[01]?[0-9]-{_YEAR})(?![0-9-])")
# "5G" is a network, not a weight.
_ATTACHED = re.compile(rf"(?<=[0-9])(?!(?<=(?<![0-9.,])[2-6])g\b){_LETTER}+")
_BREAK = re.compile(
    r"""(?x) (?:[;!?()、。।،؛؟—…] | (?<![0-9])[,.:](?![0-9]) | (?<=[0-9])[,.:](?![0-9]))+
    | (?<=[0-9])-(?=[0-9])"""
)
_LAST_WORD = re.compile(rf"(?:(?<!{_LETTER}){_LETTER}+|[0-9{CURRENCY_SIGNS}]|^)\Z")
_SIGN_FIRST = re.compile(rf"[a-z]{{1,3}}\$|[{CURRENCY_SIGNS}][0-9]")


def written_rules(vocabulary: Vocabulary) -> list[TextRule]:
    """Return the rules for each chunk of text."""
    return [("written number", _tidy(vocabulary)), ("pause", _mark_pauses(vocabulary))]


def _tidy(vocabulary: Vocabulary) -> Callable[[str], str]:
    """Give ordinals one mark, and set a number apart from a word that is written onto it."""
    marks = vocabulary.rows("written ordinals")
    either = "|".join(sorted(marks, key=len, reverse=True)) or "(?!)"
    ordinal = re.compile(rf"(?<=[0-9])[.:-]?({either})(?!{_LETTER}|[0-9])")
    tails = tuple(sorted(vocabulary.phrases("tails"), key=lambda tail: (-len(tail), tail)))
    has_tail = re.compile(f"(?:{'|'.join(tails) or '(?!)'})\\b").search
    detached = {unit.split()[0] for unit in vocabulary.units.meanings} | set(tails)

    detached -= vocabulary.marks

    def one_mark(match: re.Match[str]) -> str:
        is_unit = match[0].isalpha() and match[0] in vocabulary.units.meanings  # 3м, but 3-м
        return match[0] if is_unit else marks[match[1]].strip("-")

    def detach(match: re.Match[str]) -> str:
        return (
            f" {match[0]} " if match[0] in detached or vocabulary.is_numeral(match[0]) else match[0]
        )

    def split_tail(word: re.Match[str]) -> str:
        for tail in filter(word[0].endswith, () if vocabulary.is_numeral(word[0]) else tails):
            head = word[0].removesuffix(tail)
            if head not in vocabulary.ambiguous and vocabulary.is_numeral(head):
                return f"{head} {tail}"
        return word[0]

    def split_article(match: re.Match[str]) -> str:  # l'otto, like l'8
        is_number = match[1] not in vocabulary.ambiguous and vocabulary.is_numeral(match[1])
        return f" {match[1]}" if is_number else match[0]

    def tidy(chunk: str) -> str:
        if _DIGIT.search(chunk):
            chunk = _DATE.sub(lambda date: date[0].replace("-", "/"), chunk)
            return _ATTACHED.sub(detach, ordinal.sub(one_mark, chunk))
        if "'" in chunk:
            chunk = re.sub(r"'(\w+)", split_article, chunk)
        return re.sub(r"\w+", split_tail, chunk) if has_tail(chunk) else chunk

    return tidy


def _mark_pauses(vocabulary: Vocabulary) -> Callable[[str], str]:
    full_stops = "full stop" in vocabulary.settings

    def mark(match: re.Match[str]) -> str:
        before = match.string[max(0, match.start() - 200) : match.start()]
        last = _LAST_WORD.search(before)
        if not last or (last[0][:1].isalpha() and not vocabulary.is_numeral(last[0])):
            return match[0]
        if full_stops and match[0] == "." and re.search("(?<![0-9.,:])[0-9]{1,3}$", before):
            return f" {FULL_STOP} "
        return f" {PAUSE} "

    def mark_pauses(chunk: str) -> str:
        if chunk.isalpha():
            return chunk
        # In "2020 $5" the sign is not the year's.
        return (f"{PAUSE} " if _SIGN_FIRST.match(chunk) else "") + _BREAK.sub(mark, chunk)

    return mark_pauses
