"""Arabic."""

import re
from dataclasses import replace
from functools import partial
from typing import Self

from harness.normalizers.changes import Log, Tokenizer, apply_rules
from harness.normalizers.numbers.language import TableLanguage
from harness.normalizers.numbers.table import expand
from harness.normalizers.numbers.vocabulary import NumberVocabulary

_AFTER_AND = {"النصف", "الربع", "الثلث", "نصف", "ربع", "ثلث"}
_ALL_CLITICS = {"و", "ب", "ل", "ك", "ال", "لل"}
_CLITICS = {each.replace(" ", ""): each for each in expand("(|و) (لل|ال|ب|ل|ك|ب ال|ل ال|ك ال|)")}
# A full stop before it makes a letter part of a currency's sign: د.ك9.
_WITH_CLITIC = re.compile(r"(?<![ء-ي])(?<![ء-ي]\.)(?:[وبلك]|ال)[ء-ي]*[0-9]?")
_DETACHED = re.compile(r"(?<!\S)(?:و +(?=\S)|((?:[بلك] +)?ال|[بلك]|لل) +(?=(\S+)))")


def _is_number(vocabulary: NumberVocabulary, word: str) -> bool:
    return word[:1].isdigit() or vocabulary.is_numeral(word)


def _detach(vocabulary: NumberVocabulary, match: re.Match[str]) -> str:
    """Set "and", a preposition and the article apart from a number: وبالخمسة is و ب ال خمسة."""
    word = match[0]
    if word[0] == "و" and word[1:] in _AFTER_AND:
        return f"و {word[1:]}"
    for length in range(min(len(word), 5)):
        if word[:length] in _CLITICS and _is_number(vocabulary, word[length:]):
            return f"{_CLITICS[word[:length]]} {word[length:]}".lstrip()
    return word


def _attach(vocabulary: NumberVocabulary, match: re.Match[str]) -> str:
    """Join و to any word, and the other clitics to a number."""
    is_joined = not match[1] or _is_number(vocabulary, match[2])
    return match[0].replace(" ", "") if is_joined else match[0]


class Arabic(TableLanguage):
    @classmethod
    def of(cls, code: str, revision: int, vocabulary: NumberVocabulary) -> Self:
        plain = super().of(code, revision, vocabulary)
        detach = partial(_WITH_CLITIC.sub, partial(_detach, vocabulary))
        return replace(plain, chunk_rules=[("proclitic", detach), *plain.chunk_rules])

    def splitter(self, keep_fillers: bool) -> Tokenizer:
        split = super().splitter(keep_fillers)
        attach = [("proclitic", partial(_DETACHED.sub, partial(_attach, self.vocabulary)))]

        def words(text: str, log: Log = None) -> list[str]:
            found = split(text, log)
            if _ALL_CLITICS.isdisjoint(found):
                return found
            return apply_rules(attach, " ".join(found), log).split()

        return words


LANGUAGE = Arabic.load(__file__, "ar", revision=1)
