"""Chinese."""

from harness.normalizers.changes import Tokenizer, apply_rules
from harness.normalizers.languages.zh.simplified import simplify
from harness.normalizers.numbers.language import TableLanguage
from harness.normalizers.numbers.vocabulary import Vocabulary
from harness.normalizers.tables import Tables


class Chinese(TableLanguage):
    def splitter(self, keep_fillers: bool) -> Tokenizer:
        split, first = super().splitter(keep_fillers), [("simplified", simplify)]
        return lambda text, log=None: split(apply_rules(first, text, log), log)


LANGUAGE = Chinese.of("zh", revision=1, vocabulary=Vocabulary(Tables(__file__, "words")))
