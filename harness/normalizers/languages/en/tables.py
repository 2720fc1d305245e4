"""The English word lists."""

from harness.normalizers.tables import Tables

WORD_LISTS = Tables(__file__, "words")
COMPOUND_LISTS = Tables(__file__, "compounds")
GRAMMAR = Tables(__file__, "grammar")
NUMBERS = Tables(__file__, "numbers")
SPELLING = Tables(__file__, "spelling")
