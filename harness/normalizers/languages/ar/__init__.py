"""Arabic."""

import re
from dataclasses import replace
from functools import partial

from harness.normalizers.changes import Log, Tokenizer, apply_rules
from harness.normalizers.numbers.language import TableLanguage
from harness.normalizers.numbers.vocabulary import Vocabulary
from harness.normalizers.tables import Tables

_VOCABULARY = Vocabulary(Tables(__file__, "words"))
_AFTER_AND = {"النصف", "الربع", "الثلث", "نصف", "ربع", "ثلث"}
_WORD = re.compile(r"[ء-ي]+(?:[0-9])?")
_ALL_CLITICS = {"و", "ب", "ل", "ك", "ال", "لل"}
_CLITICS = re.compile(r"(و?)(?:(لل)|([بلك]?)(ال)?)")
_DETACHED = re.compile(r"(?<!\S)(?:و +(?=\S)|((?:[بلك] +)?ال|[بلك]|لل) +(?=(\S+)))")


def _is_number(word: str) -> bool:
    return word[:1].isdigit() or _VOCABULARY.is_numeral(word)


def _detach(match: re.Match[str]) -> str:
    """Set "and", a preposition and the article apart from a number: وبالخمسة is و ب ال خمسة."""
    word = match[0]
    if word[0] == "و" and word[1:] in _AFTER_AND:
        return f"و {word[1:]}"
    for length in range(min(len(word), 5)):
        if _is_number(word[length:]) and (clitics := _CLITICS.fullmatch(word, 0, length)):
            return " ".join([*filter(None, clitics.groups()), word[length:]])
    return word


def _attach(match: re.Match[str]) -> str:
    """Join و to any word, and the other clitics to a number."""
    return match[0].replace(" ", "") if not match[1] or _is_number(match[2]) else match[0]


class Arabic(TableLanguage):
    def splitter(self, keep_fillers: bool) -> Tokenizer:
        split = super().splitter(keep_fillers)
        attach = [("proclitic", partial(_DETACHED.sub, _attach))]

        def words(text: str, log: Log = None) -> list[str]:
            found = split(text, log)
            if _ALL_CLITICS.isdisjoint(found):
                return found
            return apply_rules(attach, " ".join(found), log).split()

        return words


_PLAIN = Arabic.of("ar", revision=1, vocabulary=_VOCABULARY)
LANGUAGE = replace(
    _PLAIN, chunk_rules=[("proclitic", partial(_WORD.sub, _detach)), *_PLAIN.chunk_rules]
)
