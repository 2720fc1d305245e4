"""Vietnamese."""

from harness.normalizers.numbers.language import TableLanguage

LANGUAGE = TableLanguage.load(__file__, "vi", revision=1)
