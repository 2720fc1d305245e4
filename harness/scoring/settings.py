"""All that shapes a test set's scores, apart from its text."""

from dataclasses import dataclass

from harness.normalizers import Normalizer, get_normalizer


@dataclass(frozen=True)
class Settings:
    """Lists are held as the text of the user's files, so that the database keeps them raw."""

    language: str = "en"
    normalizer: str = "standard"
    equivalences: str = ""
    keywords: str = ""
    weights: str = ""
    identifier_pattern: str = ""
    measures: tuple[str, ...] = ()
    """Shown with every score of the test set."""

    def get_normalizer(self, source: str = "equivalences") -> Normalizer:
        """`source` names the file of equivalences in an error."""
        return get_normalizer(self.normalizer, self.language, self.equivalences, source=source)
