"""A language whose numbers, units and abbreviations are in a table."""

import re
from dataclasses import dataclass, replace
from typing import Self

from harness.normalizers.cache import translation
from harness.normalizers.changes import Tokenizer, apply_rules
from harness.normalizers.language import Language
from harness.normalizers.numbers.passages import Split, by_characters, by_words
from harness.normalizers.numbers.rule import NumberRule
from harness.normalizers.numbers.table import Table
from harness.normalizers.numbers.vocabulary import Vocabulary
from harness.normalizers.numbers.written import WrittenNumbers
from harness.normalizers.tables import Tables

# Letters that the shared rules treat alike wherever they stand. What they do to ß, to a nukta and
# to the tone of a Vietnamese o or u depends on the neighbours.
_SIMPLE_LETTER = re.compile("(?![òóõỏọùúũủụ])[a-zà-öø-ưа-яء-ي\u0901-\u0939\u093e-\u094dạ-ỹ]")


@dataclass(frozen=True, eq=False, kw_only=True)
class TableLanguage(Language):
    vocabulary: Vocabulary
    numbers: NumberRule

    @classmethod
    def load(cls, module_file: str, code: str, revision: int) -> Self:
        """Return the language that `words.txt` beside a module describes."""
        return cls.of(code, revision, Vocabulary(Table(Tables(module_file, "words"))))

    @classmethod
    def of(cls, code: str, revision: int, vocabulary: Vocabulary) -> Self:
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
        return self.of(self.code, self.revision, Vocabulary(table))

    def splitter(self, keep_fillers: bool) -> Tokenizer:
        """Return the usual rules, which see only the passages with numbers unless they log."""
        split, numbers = super().splitter(keep_fillers), self.numbers
        if self.token == "character":
            quick_split = by_characters(split, numbers.known, numbers.triggers)
        else:
            chunks = self._chunk_splitter(keep_fillers)
            quick_split = by_words(chunks, self._read, numbers.known, numbers.may_change)
        return lambda text, log=None: quick_split(text) if log is None else split(text, log)

    def _read(self, text: str) -> list[str]:
        return apply_rules(self.word_rules, text, None).split()

    def _chunk_splitter(self, keep_fillers: bool) -> Split:
        """Return the rules that come before the word rules, which most chunks do not need."""
        split: Split = Language.splitter(replace(self, word_rules=()), keep_fillers)

        @translation
        def letters(character: str) -> str:
            found = "".join(split(character))
            return found if _SIMPLE_LETTER.fullmatch(found) else " "

        def split_chunk(chunk: str) -> list[str]:
            word = letters(chunk.rstrip(",.?!،।"))
            if not word or " " in word or word in self.fillers or self.numbers.may_change(word):
                return split(chunk)
            return [word] if apply_rules(self.chunk_rules, word, None) == word else split(chunk)

        return split_chunk


def _numero(text: str) -> str:
    """Write "nº" with a degree sign, or it would become the word "no"."""
    return re.sub(r"(?i)\bn\.?º", "n°", text) if "º" in text else text
