"""Spell digits out in Korean syllables, and give a number that can be said in two ways one.

That one way is Sino-Korean (십오), except for 1 to 4 before a counter that takes native numerals:
두 사람 is "two people", but 이 사람 "this person".
"""

import re

from harness.normalizers.cache import compiled
from harness.normalizers.numbers.patterns import either
from harness.normalizers.numbers.vocabulary import NumberVocabulary

_DIGITS = "영일이삼사오육칠팔구"
_MYRIADS = ("", "만", "억", "조", "경")
_SMALL_NATIVE = "한두세네"
_BEFORE = ("마 이 너 스 ", "제 ", "의 ", "대 ")

_PHONE_NUMBER = "(?<= )0[0-9]{1,3}(?: [0-9]{3,4}){1,2}(?= )"
_NUMBER = r"(?<= )([0-9]{1,20})(?:\.([0-9]+))? "
_NEEDLESS_ONE = (
    f"(?<![{_DIGITS}십월제] )(?:(?<![백천] )|(?=일 [십백천]))일 "
    f"(?=억 |[조만천백십] (?:[{_DIGITS}십백천만억] ){{0,24}}(?:$|원 |달 러 |명 |개 |점 ))"
)


def _sino(value: int) -> str:
    spelled = ""
    for myriad in _MYRIADS:
        value, group = divmod(value, 10000)
        places = zip(map(int, f"{group:04}"), ("천", "백", "십", ""), strict=True)
        words = "".join(_DIGITS[d] * (d > 1 or not place) + place for d, place in places if d)
        spelled = words + myriad * bool(group) + spelled
    return re.sub("^일(?=[만억])", "", spelled) or _DIGITS[0]


def _one_by_one(digits: str) -> str:
    return "".join(_DIGITS[int(digit)] for digit in digits if digit != " ")


def _spaced(syllables: str) -> str:
    return " ".join(syllables) + " "


class NumberSpeller:
    def __init__(self, vocabulary: NumberVocabulary) -> None:
        table = vocabulary.table
        native, other = (either(table.phrases(f"{kind} counters")) for kind in ("native", "other"))
        units = either({*table.phrases("sino counters"), *vocabulary.units.meanings.values()})
        self._native_counter = counter = f"(?!{other})(?:{native})"
        self._counter = f"{native}|{other}|{units}"
        self._spellings = table.meanings("spellings")
        self._units = table.meanings("after numerals")
        # 이 and 일 alone are too often a particle and "work".
        self._other_unit = (
            f"(?:(?<=[{_DIGITS[3:]}십백천만억] )|(?<=[십백천점] [일이] )|(?<=^ [일이] ))"
            f"(?!{either(table.phrases('no units'))})(?:{either(self._units)})"
        )
        self._sino_for = table.meanings("native numerals") | table.meanings("short numerals")
        sure = either(table.phrases("native numerals"))
        # The short ones are also other words, so they need a counter or another numeral.
        small, full = f"[{_SMALL_NATIVE}] (?={counter})", "하 나 |둘 |셋 |넷 "
        self._native = (
            f"{sure}|[열쉰] (?={sure}|{full}|{small}|{counter})"
            f"|(?<=[십백천] )(?:{small}|{full})|(?<=^ )[열쉰] $"
        )

    def spell(self, text: str) -> str:
        """Return a text of single syllables between spaces with its numbers in one form."""
        text = f" {' '.join(text.split())} "
        if compiled("[0-9]").search(text):
            text = compiled(_PHONE_NUMBER).sub(lambda m: self._code(m[0]).rstrip(), text)
            text = compiled(_NUMBER).sub(self._number, text)
        for _ in ("tens", "units"):
            text = compiled(self._native).sub(self._as_sino, text)
        text = compiled(self._other_unit).sub(lambda m: self._units[m[0].strip()] + " ", text)
        text = compiled(_NEEDLESS_ONE).sub("", text)
        text = compiled(f"(?<=[{_SMALL_NATIVE}{_DIGITS}십] 시 )반 ").sub("삼 십 분 ", text)
        for other, usual in self._spellings.items():
            text = text.replace(other, usual)
        return text

    def _as_sino(self, match: re.Match[str]) -> str:
        return _spaced(self._sino_for[match[0].strip()])

    def _code(self, digits: str) -> str:
        return _spaced(_one_by_one(digits).replace("영", "공"))

    def _number(self, match: re.Match[str]) -> str:
        (whole, decimals), text, end = match.groups(""), match.string, match.end()
        value, before = int(whole), text[text.rfind(" ", 0, match.start() - 1) + 1 : match.start()]
        # Numbers in a row stay digits, or "20 1" would be 21. Zeros add up to nothing.
        follows_number = match.start() > 1 and before[0].isdigit() and before != "0 "
        if follows_number or (text[end : end + 1].isdigit() and match[0] != "0 "):
            return match[0]
        if decimals:
            return _spaced(_sino(value) + "점" + _one_by_one(decimals))
        if whole[0] == "0" and whole != "0":
            return self._code(whole)
        if 0 < value <= len(_SMALL_NATIVE) and compiled(self._native_counter).match(text, end):
            return _spaced(_SMALL_NATIVE[value - 1])
        if value == 1 and text.startswith(("만", "천", "백"), end):
            return ""
        # On their own, 일 and 이 are more often "work" and "this".
        if value in (1, 2) and len(text) > len(" 1 "):
            is_counted = compiled(self._counter).match(text, end)
            if not is_counted and not text.endswith(_BEFORE, 0, match.start()):
                return match[0]
        return _spaced(_sino(value))
