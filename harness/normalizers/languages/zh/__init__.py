"""Chinese."""

from dataclasses import replace
from typing import Self

from harness.normalizers.languages.zh.simplified import simplify
from harness.normalizers.numbers.language import TableLanguage
from harness.normalizers.numbers.vocabulary import NumberVocabulary


class Chinese(TableLanguage):
    @classmethod
    def of(cls, code: str, revision: int, vocabulary: NumberVocabulary) -> Self:
        plain = super().of(code, revision, vocabulary)
        return replace(plain, text_rules=[("simplified", simplify)])


LANGUAGE = Chinese.load(__file__, "zh", revision=1)
