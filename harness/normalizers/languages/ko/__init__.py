"""Korean, which is scored by syllable since its spacing is free."""

import re
from dataclasses import replace

from harness.normalizers.languages.ko.spelling import NumberSpeller
from harness.normalizers.numbers.language import TableLanguage
from harness.normalizers.numbers.vocabulary import Vocabulary
from harness.normalizers.tables import Tables

# A hyphen or a full stop goes with the syllable before it, or "코로나-19" would hold minus 19.
_SYLLABLE = re.compile("([가-힣])[-.]?")

_VOCABULARY = Vocabulary(Tables(__file__, "words"))
_PLAIN = TableLanguage.of("ko", revision=1, vocabulary=_VOCABULARY)
LANGUAGE = replace(
    _PLAIN,
    chunk_rules=[("syllable", lambda chunk: _SYLLABLE.sub(r" \1 ", chunk)), *_PLAIN.chunk_rules],
    word_rules=[*_PLAIN.word_rules, ("spelled number", NumberSpeller(_VOCABULARY).spell)],
)
