"""Korean, which is scored by syllable since its spacing is free."""

import re
from dataclasses import replace
from typing import Self

from harness.normalizers.characters import compose
from harness.normalizers.languages.ko.spelling import NumberSpeller
from harness.normalizers.numbers.language import TableLanguage
from harness.normalizers.numbers.vocabulary import NumberVocabulary

# "코로나-19" holds no minus 19.
_HYPHEN = re.compile("[-.](?=[0-9])(?<=[가-힣].)")
# Before nothing but a number, a dash is no mark of dialogue.
_MINUS = re.compile(r'[\s"]*+-([영일이삼사오육칠팔구십백천만억조점\s]++\W*)')


def _dashes(text: str) -> str:
    if "-" not in text and "." not in text.rstrip("."):
        return text
    text = compose(text)
    negative = _MINUS.fullmatch(text)
    return "마이너스" + negative[1] if negative else _HYPHEN.sub(" ", text)


class Korean(TableLanguage):
    @classmethod
    def of(cls, code: str, revision: int, vocabulary: NumberVocabulary) -> Self:
        plain = super().of(code, revision, vocabulary)
        return replace(
            plain,
            text_rules=[("dash", _dashes)],
            word_rules=[*plain.word_rules, ("spelled number", NumberSpeller(vocabulary).spell)],
        )


LANGUAGE = Korean.load(__file__, "ko", revision=1)
