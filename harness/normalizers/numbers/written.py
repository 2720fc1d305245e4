"""What only punctuation tells about a number, noted before the punctuation is dropped."""

import re

from harness.normalizers.cache import compiled
from harness.normalizers.changes import TextRule
from harness.normalizers.characters import CURRENCY_SIGNS
from harness.normalizers.numbers.vocabulary import NumberVocabulary

# Mathematical signs, since those outlast the punctuation rule. No token that is scored has them.
PAUSE = "∣"
"""Ends a number: "zwanzig, drei" is not 23."""
FULL_STOP = "∙"
"""The pause after digits that may make them an ordinal."""
PAUSES = (PAUSE, FULL_STOP)

_LETTER = "[a-zß-öø-ɏа-яء-ي\u0900-\u0963ḁ-ỿ]"
"""Of the scripts that put spaces between words."""
_WORD = f"{_LETTER}+"
_YEAR, _MONTH, _DAY = "[12][0-9]{3}", "(?:0?[1-9]|1[0-2])", "[0-3]?[0-9]"
_DATE = f"(?<![0-9-])(?:{_YEAR}-{_MONTH}-{_DAY}|{_DAY}-{_MONTH}-{_YEAR})(?![0-9-])"
_DAY_AND_MONTH = rf"({_DAY})\.({_MONTH})\.,?"
_RANGE = "(?<![0-9.,:/~-])([1-9][0-9]{0,3})[~〜-]([1-9][0-9]{0,3})(?![.,:/~-]?[0-9])"
# "5G" is a network, not a weight.
_ATTACHED = rf"(?<=[0-9])(?!(?<=(?<![0-9.,])[2-6])g\b){_WORD}"
# The letters of "US$", "د.ك" and "Rs500".
_SIGN = rf"(?<!{_LETTER})(?:{_LETTER}\.)?{_LETTER}{{1,3}}+(?:[{CURRENCY_SIGNS}]s?)?(?!{_LETTER})"
_BREAK = r"""(?x) (?:[;!?()"«»„“”¿¡、。・「」।،؛؟—…~〜] | [,.:](?![0-9]))+ | (?<=[0-9])-(?=[0-9])"""
_SEARCHED = 200
"""Characters before a pause in which its word is looked for."""


class WrittenNumbers:
    """The rules for each chunk of text."""

    def __init__(self, vocabulary: NumberVocabulary) -> None:
        self._vocabulary, self._settings = vocabulary, vocabulary.settings
        self._marks = vocabulary.table.rows("written ordinals")
        self._tails = tuple(sorted(vocabulary.table.phrases("tails"), key=lambda t: (-len(t), t)))
        self._detached = {*vocabulary.units.longest, *self._tails} - vocabulary.marks
        self.rules: list[TextRule] = [("written number", self._tidy), ("pause", self._mark_pauses)]

    def _tidy(self, chunk: str) -> str:
        """Give ordinals one mark, and set a number apart from what is written onto it."""
        if chunk.isalpha():
            return self._without_tail(chunk) if chunk.endswith(self._tails) else chunk
        chunk = compiled(_SIGN).sub(self._sign, chunk)
        chunk = compiled(f"('?)({_WORD})").sub(self._word, chunk)
        if not compiled("[0-9]").search(chunk):
            return chunk
        if "short dates" in self._settings and (date := compiled(_DAY_AND_MONTH).fullmatch(chunk)):
            return "{1}{0} {2}{0}".format(self._settings["full stop"], *date.groups())
        if not {"-", "~", "〜"}.isdisjoint(chunk):
            chunk = compiled(_DATE).sub(lambda date: date[0].replace("-", "/"), chunk)
            chunk = compiled(_RANGE).sub(self._range, chunk)
        chunk = compiled(f"(?<=[0-9])[.:-]?({_WORD}|°)(?!{_LETTER}|[0-9])").sub(self._mark, chunk)
        return compiled(_ATTACHED).sub(self._detach, chunk)

    def _sign(self, match: re.Match[str]) -> str:
        """Write a currency's sign that has letters as its code, which stays one token."""
        code = self._vocabulary.sign_codes.get(match[0])
        if match[0].isalpha():
            before_digits = match.string[match.end() : match.end() + 1].isdigit()
            return f"{PAUSE} {match[0]} " if code and before_digits else match[0]
        return f" {code} " if code else match[0]

    def _range(self, match: re.Match[str]) -> str:
        """Write the word for the dash of "10-15". A score or a phone number keeps its dash."""
        low, high = match.groups()
        is_range = int(low) < int(high) and (len(low) == len(high) or len(low) < 3)
        word = self._settings.get("range")
        return f"{low} {word} {high}" if word and is_range else match[0]

    def _mark(self, match: re.Match[str]) -> str:
        is_unit = match[0].isalpha() and match[0] in self._vocabulary.units.meanings  # 3м, but 3-м
        return (
            match[0] if is_unit or match[1] not in self._marks else self._marks[match[1]].strip("-")
        )

    def _detach(self, match: re.Match[str]) -> str:
        is_apart = match[0] in self._detached or self._vocabulary.is_numeral(match[0])
        return f" {match[0]} " if is_apart else match[0]

    def _is_number(self, word: str) -> bool:
        return word not in self._vocabulary.ambiguous and self._vocabulary.is_numeral(word)

    def _word(self, match: re.Match[str]) -> str:
        apostrophe, word = match.groups()
        if apostrophe and self._is_number(word):  # l'otto, like l'8
            return f" {word}"
        return apostrophe + self._without_tail(word)

    def _without_tail(self, word: str) -> str:
        """Return "fünf jährig" for "fünfjährig"."""
        if word.endswith(self._tails) and not self._vocabulary.is_numeral(word):
            for tail in filter(word.endswith, self._tails):
                head = word.removesuffix(tail)
                if self._is_number(head) and not self._vocabulary.numerals([head], 0)[0][-1].mark:
                    return f"{head} {self._vocabulary.table.meanings('tails')[tail] or tail}"
        return word

    def _mark_pauses(self, chunk: str) -> str:
        if chunk.isalpha():
            return chunk
        marked = compiled(_BREAK).sub(self._pause, chunk)
        # In "2020 $5" the sign is not the year's.
        first, _, rest = chunk.strip().partition(" ")
        is_sign_first = first in self._vocabulary.signs and rest[:1].isdigit()
        if is_sign_first or (first[:1] in self._vocabulary.signs and first[1:2].isdigit()):
            return f"{PAUSE} {marked}"
        return marked

    def _pause(self, match: re.Match[str]) -> str:
        before = match.string[max(0, match.start() - _SEARCHED) : match.start()]
        if word := compiled(_WORD).match(before[::-1]):
            return f" {PAUSE} " if self._vocabulary.is_numeral(word[0][::-1]) else match[0]
        if not before.strip("-") and (word := compiled(_WORD).match(match.string, match.end())):
            return f" {PAUSE} " if self._vocabulary.is_numeral(word[0]) else match[0]
        is_full_stop = match[0] == "." and "full stop" in self._settings
        if is_full_stop and compiled("(?<![0-9.,:])[0-9]{1,3}$").search(before[-4:]):
            return f" {FULL_STOP} "
        return f" {PAUSE} "
