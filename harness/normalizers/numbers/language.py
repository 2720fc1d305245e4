"""A language whose numbers, units and abbreviations are in a table."""

from dataclasses import dataclass, replace
from typing import Self

from harness.normalizers.changes import Tokenizer
from harness.normalizers.language import Language
from harness.normalizers.numbers.passages import by_characters, by_words
from harness.normalizers.numbers.rule import NumberRule
from harness.normalizers.numbers.vocabulary import Vocabulary
from harness.normalizers.numbers.written import written_rules


@dataclass(frozen=True, eq=False, kw_only=True)
class TableLanguage(Language):
    numbers: NumberRule

    @classmethod
    def of(cls, code: str, revision: int, vocabulary: Vocabulary) -> Self:
        """Return the language with the rules that its table describes."""
        numbers = NumberRule(vocabulary)
        return cls(
            code,
            revision=revision,
            token=vocabulary.settings.get("token", "word"),
            fillers=vocabulary.phrases("fillers"),
            decimal_comma=vocabulary.point == ",",
            reads_numbers=True,
            letter_variants=vocabulary.rows("letter variants"),
            chunk_rules=written_rules(vocabulary),
            word_rules=[("number", numbers)],
            numbers=numbers,
        )

    def splitter(self, keep_fillers: bool) -> Tokenizer:
        """Return the usual rules, which see only the passages with numbers unless they log."""
        split, numbers = super().splitter(keep_fillers), self.numbers
        if self.token == "character":
            quick_split = by_characters(split, numbers.known, numbers.triggers)
        else:
            plain = Language.splitter(replace(self, word_rules=()), keep_fillers)
            quick_split = by_words(split, plain, numbers.known, numbers.may_change)
        return lambda text, log=None: quick_split(text) if log is None else split(text, log)
