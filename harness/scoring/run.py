"""One model's output on one test set, scored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from harness.alignment import Alignment
from harness.counts import Score, Tally
from harness.scoring.batches import align_rows, check_lengths, count_runs
from harness.scoring.pairing import Paired
from harness.scoring.settings import Settings
from harness.transcript import Transcripts


@dataclass(frozen=True)
class Run:
    model: str
    references: Transcripts
    outputs: Transcripts
    """In the order of the references."""
    settings: Settings
    tally: Tally
    unit: str
    missing: int = 0
    extra: int = 0
    processing_time: float | None = None
    """Seconds for the whole run, where the user gave them."""

    @property
    def signature(self) -> str:
        return self.settings.get_normalizer().signature(self.unit)

    def score(self, measures: Mapping[str, float | None] | None = None) -> Score:
        return Score(
            *map(sum, self.tally.columns),
            signature=self.signature,
            unit=self.unit,
            utterances=len(self.references),
            missing=self.missing,
            extra=self.extra,
            measures=dict(measures or {}),
        )

    def alignments(self, rows: Sequence[int] | None = None) -> Iterator[list[Alignment]]:
        """Batches of the given utterances, or of all. They are computed anew, never kept."""
        rows = range(len(self.references)) if rows is None else rows
        words = self.settings.get_normalizer().words
        return align_rows(self.references, self.outputs, words, rows)


def score_runs(
    references: Transcripts,
    outputs: Sequence[tuple[str, Paired]],
    settings: Settings,
) -> list[Run]:
    """Score each named model's output. The references are normalized once for all."""
    normalizer = settings.get_normalizer()
    texts = [paired.outputs for _, paired in outputs]
    for transcripts in (references, *texts):
        check_lengths(transcripts, normalizer.words)
    unit = normalizer.unit(references.texts)
    tallies = count_runs(references, texts, normalizer.words)
    return [
        Run(model, references, p.outputs, settings, tally, unit, p.missing, p.extra)
        for (model, p), tally in zip(outputs, tallies, strict=True)
    ]
