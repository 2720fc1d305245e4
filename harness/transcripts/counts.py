"""Edit counts. They add; rates are derived, so they cannot be averaged by mistake."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from operator import add
from typing import Any, NamedTuple, Self, overload

from harness.transcripts.errors import HarnessError

MIXED = "mixed"
"""The token of a test set that counts words in some languages and characters in others."""

_TITLES = {
    "overlap_wer": "Overlap-aware WER",
    "der": "DER",
    "character": "WER by character",
    MIXED: "Mixed error rate",
}


def signature_parts(signature: str) -> dict[str, str]:
    """Return the parts of a signature by name, such as `{"lang": "en"}`."""
    return {key: value for key, _, value in (part.partition(":") for part in signature.split("|"))}


class Pooled(NamedTuple):
    """A measure's summed counts, and the function that makes its numerator and denominator."""

    ratio: Callable[..., tuple[Any, Any]]
    sums: tuple[int, ...]

    @property
    def value(self) -> float | None:
        numerator, denominator = self.ratio(*self.sums)
        return float(numerator / denominator) if denominator else None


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

    def __radd__(self, other: int) -> Self:
        """Let `sum` start from its 0."""
        return self if other == 0 else NotImplemented

    def __add__(self, other: "Counts") -> "Counts":
        if not isinstance(other, Counts):
            return NotImplemented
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
    """What N counts: "word", "character" or "mixed"."""
    utterances: int
    missing: int = 0
    """References that had no output and were scored as deletions."""
    extra: int = 0
    """Outputs that had no reference and were ignored."""
    measures: dict[str, float | None] = field(default_factory=dict)
    pooled: dict[str, Pooled] = field(default_factory=dict, repr=False, compare=False)
    """The counts behind the measures, so that those add too."""

    @overload
    def __add__(self, other: "Score") -> "Score": ...
    @overload
    def __add__(self, other: Counts) -> Counts: ...
    def __add__(self, other: Counts) -> Counts:
        """Return the score of both together. A measure without counts, such as a time, is lost."""
        if not isinstance(other, Score):
            return super().__add__(other)
        if other.signature != self.signature:
            raise HarnessError(
                f"scores with different signatures do not add: {self.signature} and "
                f"{other.signature}. Score both with the same language and normalizer."
            )
        pooled = {
            name: Pooled(own.ratio, tuple(map(add, own.sums, other.pooled[name].sums)))
            for name, own in self.pooled.items()
            if name in other.pooled
        }
        names = self.measures | other.measures
        return replace(
            self,
            **vars(super().__add__(other)),
            utterances=self.utterances + other.utterances,
            missing=self.missing + other.missing,
            extra=self.extra + other.extra,
            measures={name: pooled[name].value if name in pooled else None for name in names},
            pooled=pooled,
        )

    @property
    def rate(self) -> str:
        """The headline rate: "wer", "overlap_wer" or "der"."""
        return signature_parts(self.signature).get("rate", "wer")

    @property
    def title(self) -> str:
        """The label of the headline rate."""
        return _TITLES.get(self.rate) or _TITLES.get(self.token, "WER")

    @property
    def unit(self) -> str:
        """`token`, under the name that it has in JSON."""
        return self.token

    def to_dict(self) -> dict[str, Any]:
        names = (
            "signature unit rate utterances reference_words hits substitutions deletions "
            "insertions errors wer missing extra measures"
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
