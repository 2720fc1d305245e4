"""One model's output on one test set, scored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from harness.pairing.outputs import Paired
from harness.scoring.batches import align_rows, check_lengths, count_runs
from harness.scoring.settings import Settings
from harness.transcripts.alignment import Alignment
from harness.transcripts.counts import Score, Tally
from harness.transcripts.model import PROCESSING_TIME, Transcripts


@dataclass(frozen=True)
class Run:
    model: str
    references: Transcripts
    outputs: Transcripts
    """In the order of the references."""
    settings: Settings
    tally: Tally
    token: str
    absent: frozenset[str] = frozenset()
    """The ids that had no output and are scored as empty."""
    extra: int = 0
    processing_time: float | None = None
    """Seconds for the whole run, where the user gave them."""

    @classmethod
    def of(
        cls,
        model: str,
        references: Transcripts,
        paired: Paired,
        settings: Settings,
        tally: Tally,
        token: str,
    ) -> "Run":
        return cls(model, references, settings=settings, tally=tally, token=token, **vars(paired))

    @property
    def signature(self) -> str:
        return self.settings.get_normalizer().signature(self.token)

    @property
    def is_timed(self) -> bool:
        return self.processing_time is not None or PROCESSING_TIME in self.outputs.fields

    @property
    def wanted_measures(self) -> Sequence[str]:
        """Those that the user named, or else the speed, if the run's time was given."""
        return self.settings.measures or (["rtfx"] if self.processing_time else [])

    def score(self, measures: Mapping[str, float | None] | None = None) -> Score:
        return Score(
            *map(sum, self.tally.columns),
            signature=self.signature,
            token=self.token,
            utterances=len(self.references),
            missing=len(self.absent),
            extra=self.extra,
            measures=dict(measures or {}),
        )

    def alignments(self, rows: Sequence[int] | None = None) -> Iterator[list[Alignment]]:
        """Batches of the given utterances, or of all. They are computed anew, never kept."""
        rows = range(len(self.references)) if rows is None else rows
        words = self.settings.get_normalizer().words
        return align_rows(self.references, self.outputs, words, rows)

    def worst_first(self, limit: int | None = None) -> Iterator[Alignment]:
        """By errors, then by rate."""
        errors, lengths = self.tally.errors, self.tally.reference_words
        rows = sorted(range(len(errors)), key=lambda row: (-errors[row], lengths[row]))
        return chain.from_iterable(self.alignments(rows[:limit]))


def score_runs(
    references: Transcripts,
    outputs: Sequence[tuple[str, Paired]],
    settings: Settings,
) -> list[Run]:
    """Score each named model's output. The references are normalized once for all."""
    normalizer = settings.get_normalizer()
    texts = [paired.outputs for _, paired in outputs]
    check_lengths([references, *texts], normalizer.words)
    token = normalizer.token(references.texts)
    tallies = count_runs(references, texts, normalizer.words)
    return [
        Run.of(model, references, paired, settings, tally, token)
        for (model, paired), tally in zip(outputs, tallies, strict=True)
    ]
