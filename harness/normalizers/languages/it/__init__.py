"""Italian."""

from harness.normalizers.numbers.language import TableLanguage
from harness.normalizers.numbers.vocabulary import Vocabulary
from harness.normalizers.tables import Tables

LANGUAGE = TableLanguage.of("it", revision=1, vocabulary=Vocabulary(Tables(__file__, "words")))
