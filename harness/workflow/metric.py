"""A score that grows batch by batch, for a training loop."""

from dataclasses import replace
from typing import Unpack

from harness.comparison.analysis import analyze
from harness.normalizers import likely_language
from harness.pairing.outputs import Paired
from harness.scoring.batches import check_lengths
from harness.scoring.run import score_runs
from harness.transcripts.counts import Score, signature_parts
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import LANGUAGE, Transcripts
from harness.workflow.inputs import Texts, as_outputs, as_paired, as_references
from harness.workflow.settings import ListOptions, make_settings

_HELD = 2000
"""Texts are scored once there are so many. The first of them decide an unstated language."""


class Metric:
    """Give it each batch with `update`, and `compute` returns the score of them all."""

    def __init__(
        self,
        language: str | None = None,
        normalizer: str = "standard",
        **options: Unpack[ListOptions],
    ) -> None:
        self._language = language
        self._settings = make_settings({"language": language, "normalizer": normalizer, **options})
        self.reset()

    def reset(self) -> None:
        """Forget all batches."""
        self._said: list[str] = []
        self._heard: list[str] = []
        self._total: Score | None = None

    def update(self, references: Texts, outputs: Texts) -> None:
        """Add a batch: two texts, two lists, or two mappings from id to text."""
        said = as_references(references)
        heard = as_paired(as_outputs(outputs, said, "outputs"), said).outputs
        if said.alternatives or said.segments or LANGUAGE in said.fields:
            raise HarnessError(f"{said.source} holds more than plain text. Use harness.score.")
        check_lengths([said, heard], self._settings.get_normalizer().words)
        self._said += said.texts
        self._heard += heard.texts
        if len(self._said) >= _HELD:
            self._total, self._said, self._heard = self.compute(), [], []

    def compute(self) -> Score:
        """Return the score of all batches since the last reset."""
        said, total = Transcripts("references", self._said), self._total
        if total:
            language = signature_parts(total.signature)["lang"]
        else:
            language = self._language or likely_language(self._said)
        heard = Paired(Transcripts("outputs", self._heard))
        [run] = score_runs(said, [("outputs", heard)], replace(self._settings, language=language))
        score = analyze(run, run.wanted_measures).score
        # A few texts in another script must not give the last batches a signature of their own.
        return total + replace(score, signature=total.signature) if total else score
