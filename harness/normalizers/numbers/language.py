"""A language whose numbers, units and abbreviations are in a table."""

import re
from dataclasses import dataclass, replace
from typing import Self

from harness.normalizers.changes import Log, Tokenizer, apply_rules
from harness.normalizers.characters import compose
from harness.normalizers.language import Language
from harness.normalizers.numbers.chunks import chunk_splitter
from harness.normalizers.numbers.passages import Passages, set_characters_apart
from harness.normalizers.numbers.rule import NumberRule
from harness.normalizers.numbers.table import Table
from harness.normalizers.numbers.vocabulary import NumberVocabulary
from harness.normalizers.numbers.written import WrittenNumbers
from harness.normalizers.tables import Tables


@dataclass(frozen=True, eq=False, kw_only=True)
class TableLanguage(Language):
    vocabulary: NumberVocabulary
    numbers: NumberRule

    @classmethod
    def load(cls, module_file: str, code: str, revision: int) -> Self:
        """Return the language that `words.txt` beside a module describes."""
        return cls.of(code, revision, NumberVocabulary(Table(Tables(module_file, "words"))))

    @classmethod
    def of(cls, code: str, revision: int, vocabulary: NumberVocabulary) -> Self:
        """Return the language with these words. A subclass adds its own rules here."""
        table, numbers = vocabulary.table, NumberRule(vocabulary)
        return cls(
            code,
            revision=revision,
            token=vocabulary.settings.get("token", "word"),
            fillers=table.phrases("fillers"),
            decimal_comma=vocabulary.point == ",",
            reads_numbers=True,
            letter_variants=table.rows("letter variants"),
            text_rules=[("numero sign", _numero)]
            if "n °" in table.phrases("abbreviations")
            else [],
            chunk_rules=WrittenNumbers(vocabulary).rules,
            word_rules=[("number", numbers)],
            vocabulary=vocabulary,
            numbers=numbers,
        )

    def regional(self, tag: str) -> Self:
        table = self.vocabulary.table.regional(tag)
        if table is self.vocabulary.table:
            return self
        return self.of(self.code, self.revision, NumberVocabulary(table))

    def splitter(self, keep_fillers: bool) -> Tokenizer:
        """Return the usual rules, which see only the passages with numbers unless they log."""
        split = super().splitter(keep_fillers)
        before_numbers = Language.splitter(replace(self, word_rules=()), keep_fillers)
        passages = Passages(
            self.numbers, chunk_splitter(self, self.vocabulary, before_numbers), self._read
        )

        def words(text: str, log: Log = None) -> list[str]:
            return passages.by_words(text) if log is None else split(text, log)

        def characters(text: str, log: Log = None) -> list[str]:
            text = compose(text)
            if log is None:
                return passages.by_characters(text)
            return split(set_characters_apart(text), log)

        return characters if self.token == "character" else words

    def _read(self, text: str) -> list[str]:
        return apply_rules(self.word_rules, text, None).split()


def _numero(text: str) -> str:
    """Write "nº" with a degree sign, or it would become the word "no"."""
    return re.sub(r"(?i)\bn\.?º", "n°", text) if "º" in text else text
