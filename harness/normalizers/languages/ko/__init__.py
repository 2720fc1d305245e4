"""Korean, which is scored by syllable since its spacing is free."""

from dataclasses import replace
from typing import Self

from harness.normalizers.changes import substitution
from harness.normalizers.languages.ko.spelling import NumberSpeller
from harness.normalizers.numbers.language import TableLanguage
from harness.normalizers.numbers.vocabulary import NumberVocabulary

# "코로나-19" holds no minus 19.
_HYPHEN = ("punctuation", substitution("[-.](?=[0-9])(?<=[가-힣].)", " "))
# Before nothing but a number, a dash is no mark of dialogue.
_MINUS = ("minus", substitution(r"\A- ?(?=[영일이삼사오육칠팔구십백천만억조점 ]++\Z)", "마이너스"))


class Korean(TableLanguage):
    @classmethod
    def of(cls, code: str, revision: int, vocabulary: NumberVocabulary) -> Self:
        plain = super().of(code, revision, vocabulary)
        return replace(
            plain,
            text_rules=[_MINUS, _HYPHEN],
            word_rules=[*plain.word_rules, ("spelled number", NumberSpeller(vocabulary).spell)],
        )


LANGUAGE = Korean.load(__file__, "ko", revision=1)
