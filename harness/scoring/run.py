"""One model's output on one test set, scored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from harness import align
from harness.pairing.outputs import Paired
from harness.scoring import progress
from harness.scoring.batches import Words, batches, best_readings, check_lengths, count_runs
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
        """The measures that the user named, or else the speed if the run's time was given."""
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

    @property
    def words(self) -> Words:
        return self.settings.get_normalizer().words

    @cached_property
    def scored_references(self) -> list[str]:
        """The raw references, each with the alternatives that were scored."""
        if not self.references.alternatives:
            return self.references.texts
        return best_readings(self.references.texts, map(self.words, self.outputs.texts), self.words)

    @cached_property
    def _operations(self) -> list[str | None]:
        """Those of each utterance that has been aligned, so that none is aligned twice."""
        return [None] * len(self.references)

    def alignments(self, rows: Sequence[int] | None = None) -> Iterator[list[Alignment]]:
        """Yield the alignments of the given utterances, or of all, in batches."""
        rows, known = range(len(self.references)) if rows is None else rows, self._operations
        sides = [[side[n] for n in rows] for side in (self.scored_references, self.outputs.texts)]
        for batch in progress.track(batches(*sides), "aligning"):
            own, texts = rows[batch], [side[batch] for side in sides]
            said, heard = (list(map(self.words, side)) for side in texts)
            if new := [n for n, row in enumerate(own) if known[row] is None]:
                paths = align.trace([said[n] for n in new], [heard[n] for n in new])
                for n, path in zip(new, paths, strict=True):
                    known[own[n]] = path
            yield list(map(Alignment, own, *texts, said, heard, (known[n] or "" for n in own)))

    def worst_first(self, limit: int | None = None) -> Iterator[Alignment]:
        """Return the alignments with the most errors first, and of those the shortest."""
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
