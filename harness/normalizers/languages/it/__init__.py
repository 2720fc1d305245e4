"""Italian."""

from harness.normalizers.numbers.language import TableLanguage

LANGUAGE = TableLanguage.load(__file__, "it", revision=1)
