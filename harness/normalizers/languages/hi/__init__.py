"""Hindi."""

from harness.normalizers.numbers.language import TableLanguage

LANGUAGE = TableLanguage.load(__file__, "hi", revision=1)
