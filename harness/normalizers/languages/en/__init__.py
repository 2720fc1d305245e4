"""English. `pipeline.py` gives the order of its rules."""

from harness.normalizers.changes import Tokenizer
from harness.normalizers.language import Language
from harness.normalizers.languages.en.lexicon import FILLERS
from harness.normalizers.languages.en.pipeline import Pipeline


class English(Language):
    def tokenizer(self, keep_fillers: bool) -> Tokenizer:
        return Pipeline(keep_fillers).words


LANGUAGE = English("en", fillers=frozenset(FILLERS))
