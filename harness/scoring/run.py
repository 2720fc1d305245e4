"""One model's output on one test set, scored."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import TypeVar, cast

from harness.pairing.outputs import Paired
from harness.scoring import parallel
from harness.scoring.batches import TASK_CHARACTERS, batches, check_lengths, normal_forms
from harness.scoring.languages import row_normalizers
from harness.scoring.settings import Settings
from harness.scoring.signatures import signature_of, token_of
from harness.scoring.texts import ScoredTexts
from harness.transcripts.alignment import Alignment
from harness.transcripts.counts import Score, Tally
from harness.transcripts.model import PROCESSING_TIME, Transcripts

Computed = TypeVar("Computed")


@dataclass(frozen=True)
class Run:
    model: str
    references: Transcripts
    outputs: Transcripts
    """In the order of the references."""
    settings: Settings
    tally: Tally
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
    ) -> "Run":
        return cls(model, references, settings=settings, tally=tally, **vars(paired))

    @cached_property
    def signature(self) -> str:
        return signature_of(self.references, self.settings)

    @property
    def token(self) -> str:
        return token_of(self.signature)

    @cached_property
    def texts(self) -> ScoredTexts:
        return ScoredTexts(self.references, self.outputs, self.settings)

    def cached(self, compute: Callable[["Run"], Computed]) -> Computed:
        """Return `compute(self)`, which is worked out once for each run."""
        if compute not in self._cache:
            self._cache[compute] = compute(self)
        return cast(Computed, self._cache[compute])

    @cached_property
    def _cache(self) -> dict[object, object]:
        return {}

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

    def alignments(self, rows: Sequence[int] | None = None) -> Iterator[list[Alignment]]:
        """Yield the alignments of the given utterances, or of all, in batches."""
        return self.texts.alignments(rows)

    def worst_first(self, limit: int | None = None) -> Iterator[Alignment]:
        """Return the alignments with the most errors first, and of those the shortest."""
        errors, lengths = self.tally.errors, self.tally.reference_words
        rows = sorted(range(len(errors)), key=lambda row: (-errors[row], lengths[row]))
        return chain.from_iterable(self.alignments(rows[:limit]))


def score_runs(
    references: Transcripts,
    outputs: Sequence[tuple[str, Paired]],
    settings: Settings,
    said: Sequence[str] | None = None,
) -> list[Run]:
    """Score each named model's output. The references are normalized once for all.

    `said` is what `reference_forms` gave for them, which saves that too.
    """
    sides = [references, *(paired.outputs for _, paired in outputs)]
    check_lengths(sides, settings.get_normalizer().words)
    runs = [Run.of(name, references, paired, settings, Tally()) for name, paired in outputs]
    for run in runs:
        run.texts.said_forms = said
    # Several outputs or a measure mean that the tokens will be needed again.
    keep = bool(len(runs) > 1 or settings.measures) and all(run.texts.keeps for run in runs)
    tasks = batches(*(side.texts for side in sides), size=TASK_CHARACTERS)
    count = partial(_count, [run.texts for run in runs], keep)
    forms: list[tuple[list[str], list[str]]] = [([], []) for _ in runs]
    for parts in parallel.spread(count, [range(len(references))[t] for t in tasks], "scoring"):
        for run, own, (tally, said_forms, heard_forms) in zip(runs, forms, parts, strict=True):
            run.tally.extend(tally)
            own[0].extend(said_forms)
            own[1].extend(heard_forms)
    for run, own in zip(runs, forms, strict=True):
        run.texts.said_forms, run.texts.heard_forms = said or own[0], own[1]
    return runs


def reference_forms(references: Transcripts, settings: Settings) -> list[str] | None:
    """Return each reference's tokens joined by spaces, unless they depend on the output."""
    if references.alternatives or references.segments:
        return None
    check_lengths([references], settings.get_normalizer().words)
    tokenizers = [each.reference_words for each in row_normalizers(references, settings)]
    return normal_forms(references.texts, tokenizers)


def _count(
    runs: list[ScoredTexts], keep: bool, rows: range
) -> Iterable[tuple[Tally, list[str], list[str]]]:
    """Return each run's counts on some rows, and its joined tokens if they are to be kept."""
    if len(runs) == 1 and not keep:
        return [(runs[0].count(runs[0].said(rows), runs[0].heard(rows)), [], [])]
    counted, said, said_forms, references = [], [], [], None
    for texts in runs:
        if texts.references is not references or texts.references.alternatives:
            said, references = list(texts.said(rows)), texts.references
            said_forms = list(map(" ".join, said)) if keep else []
        heard = list(texts.heard(rows))
        heard_forms = list(map(" ".join, heard)) if keep else []
        counted.append((texts.count(said, heard), said_forms, heard_forms))
    return counted
