"""Swedish."""

from harness.normalizers.numbers.language import TableLanguage

LANGUAGE = TableLanguage.load(__file__, "sv", revision=1)
