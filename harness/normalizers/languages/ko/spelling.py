"""Spell digits out in Korean syllables, and give a number that can be said in two ways one."""

import re

from harness.normalizers.numbers.patterns import either
from harness.normalizers.numbers.vocabulary import Vocabulary

_DIGITS = "영일이삼사오육칠팔구"
_MYRIADS = ("", "만", "억", "조", "경")
_NATIVE_UNITS = ("", "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉")
_NATIVE_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_BEFORE = ("마 이 너 스 ", "제 ", "의 ", "대 ")

# Numbers in a row stay digits, or "20 1" would be 21.
_NUMBER = re.compile(r"(?<![0-9] )(?<= )([0-9]{1,20})(?:\.([0-9]+))? (?![0-9])")
_HAS_TWO_FORMS = re.compile("십|[일육시] [만천백억월반]|째")


def _sino(value: int) -> str:
    spelled = ""
    for myriad in _MYRIADS:
        value, group = divmod(value, 10000)
        places = zip(map(int, f"{group:04}"), ("천", "백", "십", ""), strict=True)
        words = "".join(_DIGITS[d] * (d > 1 or not place) + place for d, place in places if d)
        spelled = words + myriad * bool(group) + spelled
    return re.sub("^일(?=[만억])", "", spelled) or _DIGITS[0]


def _native(value: int) -> str:
    return "스무" if value == 20 else _NATIVE_TENS[value // 10] + _NATIVE_UNITS[value % 10]


def _spaced(syllables: str) -> str:
    return " ".join(syllables) + " "


class NumberSpeller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        native, other = (either(vocabulary.phrases(f"{n} counters")) for n in ("native", "other"))
        units = either({*vocabulary.phrases("sino counters"), *vocabulary.units.meanings.values()})
        self._native = re.compile(f"(?!{other})(?:{native})")
        self._spellings = vocabulary.meanings("spellings")
        self._counter = re.compile(f"{native}|{other}|{units}")
        self._sino_for_native = re.compile(
            f"(?<![백천만] )(?<![백천만] . )(?:([{_DIGITS[2:]}]) )?십 (?:([{_DIGITS[1:]}]) )?"
            f"(?={self._native.pattern})"
        )
        self._needless_one = re.compile(
            f"(?<![{_DIGITS}십백천월] )일 "
            f"(?=억 |[만천백] (?:[{_DIGITS}십백천만] ){{0,16}}(?:$|원 |달 러 |명 |개 ))"
        )

    def spell(self, text: str) -> str:
        """Return a text of single syllables between spaces with its numbers in one form."""
        text = f" {' '.join(text.split())} "
        if re.search("[0-9]", text):
            text = _NUMBER.sub(self._number, text)
        if _HAS_TWO_FORMS.search(text):
            text = self._sino_for_native.sub(self._as_native, self._needless_one.sub("", text))
            text = re.sub("(?<=[한두세네섯곱덟홉열] 시 )반 ", "삼 십 분 ", text)
            for other, usual in self._spellings.items():
                text = text.replace(other, usual)
        return text

    def _number(self, match: re.Match[str]) -> str:
        (whole, decimals), text, end = match.groups(""), match.string, match.end()
        value = int(whole)
        if decimals:
            return _spaced(_sino(value) + "점" + "".join(_DIGITS[int(d)] for d in decimals))
        if whole[0] == "0" and whole != "0":
            return _spaced("".join(_DIGITS[int(d)] for d in whole).replace("영", "공"))
        if 0 < value < 100 and self._native.match(text, end):
            return _spaced(_native(value))
        if value == 1 and text.startswith(("만", "천", "백"), end):
            return ""
        # On their own, 일 and 이 are more often "work" and "this".
        is_counted = self._counter.match(text, end) or text.endswith(_BEFORE, 0, match.start())
        if value in (1, 2) and not is_counted and text.strip() != whole:
            return match[0]
        return _spaced(_sino(value))

    def _as_native(self, match: re.Match[str]) -> str:
        tens, units = _DIGITS.index(match[1] or "일"), _DIGITS.index(match[2] or "영")
        return _spaced(_native(10 * tens + units))
