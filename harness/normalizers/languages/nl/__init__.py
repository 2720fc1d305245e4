"""Dutch."""

from harness.normalizers.numbers.language import TableLanguage

LANGUAGE = TableLanguage.load(__file__, "nl", revision=1)
