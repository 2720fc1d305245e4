"""What a measure is, and what it gives for one run."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from harness.normalizers import Normalizer
from harness.scoring.run import Run
from harness.transcripts.alignment import Alignment
from harness.transcripts.keywords import KeywordRow as KeywordRow
from harness.transcripts.wording import percent

Columns = Sequence[Sequence[int]]
RowCounter = Callable[[Alignment], tuple[int, ...]]


class MarkRow(NamedTuple):
    mark: str
    correct: int
    in_reference: int
    in_output: int

    @property
    def precision(self) -> float | None:
        return self.correct / self.in_output if self.in_output else None

    @property
    def recall(self) -> float | None:
        return self.correct / self.in_reference if self.in_reference else None

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.in_reference + self.in_output)

    def to_dict(self) -> dict[str, Any]:
        names = "mark", "correct", "in_reference", "in_output", "precision", "recall", "f1"
        return {name: getattr(self, name) for name in names}


class EntityRow(NamedTuple):
    kind: str
    said: int
    found: int

    @property
    def accuracy(self) -> float:
        return self.found / self.said

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"accuracy": self.accuracy}


class BreakdownRow(Protocol):
    """One line of a measure's table, such as a keyword or a mark."""

    def to_dict(self) -> dict[str, Any]: ...


Breakdown = tuple[BreakdownRow, ...]


@dataclass(frozen=True)
class Meter:
    """Reads one run's alignments as they stream by. Measures that share one are counted once."""

    count: Callable[[list[Alignment]], Iterable[tuple[int, ...]]]
    """The counts of each utterance of a batch."""
    table: Callable[[], Breakdown] = tuple
    """Called after the last batch."""


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    needs: str
    """What makes it defined, to follow the word "needs"."""
    higher_is_better: bool = False
    ratio: Callable[..., tuple[Any, Any]] | None = None
    """(numerator, denominator) from the sums of the columns, be they numbers or arrays.

    `None` for times, which are not pooled from counts. A `Score` pickles it, so it is no lambda.
    """
    show: Callable[[float | None], str] = percent
    width: int = 2
    """The number of its meter's columns."""
    meter: Callable[[Run], Meter | None] | None = None
    """Counts from the alignment. It gives `None` for a run that has nothing to count."""
    direct: Callable[[Run], Columns] | None = None
    """Counts without the alignment, in place of a meter."""
    table: Callable[[Run], Breakdown] | None = None
    """The rows that go with direct counts."""
    time: Callable[[Run], float | None] | None = None
    """The value itself, for a measure without a ratio."""
    in_all: Callable[[Run], bool] | None = None
    """For a measure that `all` does not always include: whether it does for this run."""
    signature: Callable[[Run], str] | None = None
    """What shapes it beyond the run's signature, such as `collar:5`."""
    costly: bool = False
    """Whether it runs a model, so that it is computed only where it is asked for by name."""
    by_recording: bool = False
    """Whether a recording's counts all stand on its first row."""


@dataclass(frozen=True)
class Measured:
    measure: Measure
    value: float | None
    """`None` where undefined."""
    columns: Columns = field(repr=False, default=())
    """Counts that add, with one entry for each utterance in each column. Empty for times."""
    table: Breakdown = ()


def per_language(run: Run, start: Callable[[Normalizer], RowCounter]) -> Meter:
    """Return a meter that counts each utterance with the function made for its language."""
    normalizers = run.texts.normalizers
    counters = {code: start(each) for code, each in {n.language: n for n in normalizers}.items()}
    return Meter(lambda batch: (counters[normalizers[each.row].language](each) for each in batch))
