"""All that shapes a test set's scores, apart from its text."""

from dataclasses import dataclass

from harness.normalizers import Normalizer, get_normalizer


@dataclass(frozen=True)
class Settings:
    """Lists are held as the text of the user's files, so that the database keeps them raw."""

    language: str = "en"
    """Of the rows that do not state their own."""
    normalizer: str = "standard"
    equivalences: str = ""
    keywords: str = ""
    weights: str = ""
    identifier_pattern: str = ""
    measures: tuple[str, ...] = ()
    """Shown with every score of the test set."""
    drop: tuple[str, ...] = ()
    """Regular expressions for text to leave out of both sides."""
    collar: float | None = None
    """Seconds of tolerance for the measures that use times. `None` gives each its default."""

    def get_normalizer(self, source: str = "") -> Normalizer:
        """Return the normalizer. `source` names the file of equivalences in an error."""
        return get_normalizer(
            self.normalizer, self.language, self.equivalences, source, drop=self.drop
        )
