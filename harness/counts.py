"""Edit counts. They add; rates are derived, so they cannot be averaged by mistake."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Counts:
    reference_words: int = 0
    substitutions: int = 0
    deletions: int = 0
    insertions: int = 0

    @property
    def hits(self) -> int:
        return self.reference_words - self.substitutions - self.deletions

    @property
    def errors(self) -> int:
        return self.substitutions + self.deletions + self.insertions

    @property
    def wer(self) -> float | None:
        """(S + D + I) / N, or `None` where N is 0."""
        return self.errors / self.reference_words if self.reference_words else None

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.reference_words + other.reference_words,
            self.substitutions + other.substitutions,
            self.deletions + other.deletions,
            self.insertions + other.insertions,
        )
