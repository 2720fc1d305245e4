"""Edit counts. They add; rates are derived, so they cannot be averaged by mistake."""

from dataclasses import dataclass, field
from typing import Any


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


@dataclass(frozen=True, kw_only=True)
class Score(Counts):
    """The totals of one run on one test set."""

    signature: str
    """The normalizer, its revision, the language and the token. Only equal signatures compare."""
    token: str
    """What N counts: "word" or "character"."""
    utterances: int
    missing: int = 0
    """References that had no output and were scored as deletions."""
    extra: int = 0
    """Outputs that had no reference and were ignored."""
    measures: dict[str, float | None] = field(default_factory=dict)

    @property
    def unit(self) -> str:
        """`token`, under the name that it has in JSON."""
        return self.token

    def to_dict(self) -> dict[str, Any]:
        names = (
            "signature unit utterances reference_words hits substitutions deletions insertions "
            "errors wer missing extra measures"
        )
        return {name: getattr(self, name) for name in names.split()}


@dataclass(frozen=True)
class Tally:
    """The counts of each utterance, in columns."""

    reference_words: list[int] = field(default_factory=list)
    substitutions: list[int] = field(default_factory=list)
    deletions: list[int] = field(default_factory=list)
    insertions: list[int] = field(default_factory=list)

    @property
    def columns(self) -> tuple[list[int], list[int], list[int], list[int]]:
        return self.reference_words, self.substitutions, self.deletions, self.insertions

    @property
    def errors(self) -> list[int]:
        return [s + d + i for s, d, i in zip(*self.columns[1:], strict=True)]

    @property
    def total(self) -> Counts:
        return Counts(*map(sum, self.columns))

    def __getitem__(self, row: int) -> Counts:
        return Counts(*(column[row] for column in self.columns))

    def extend(self, other: "Tally") -> None:
        for column, more in zip(self.columns, other.columns, strict=True):
            column.extend(more)
