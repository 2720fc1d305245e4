"""A score that grows batch by batch, for a training loop."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import NamedTuple, Unpack

from harness.comparison.analysis import analyze
from harness.normalizers import likely_language
from harness.pairing.outputs import Paired
from harness.scoring.batches import check_lengths
from harness.scoring.languages import tokens_by_language
from harness.scoring.run import score_runs
from harness.scoring.signatures import signature_for, token_of
from harness.transcripts.counts import MIXED, Score
from harness.transcripts.errors import HarnessError
from harness.transcripts.model import ENTITIES, LANGUAGE, Transcripts, Value
from harness.workflow import inputs
from harness.workflow.settings import ListOptions, make_settings

_HELD = 2000
"""Texts are scored once there are so many. The first of them decide an unstated language."""
_BY_TOKEN = "wer_by_word", "wer_by_character"
"""Always counted, since a later batch may bring the other token."""


class _Total(NamedTuple):
    score: Score
    language: str
    """Of the rows that state none."""
    tokens: dict[str, str]
    """What N counts in each language so far."""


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
        self._stated: list[Value] = []
        self._total: _Total | None = None

    def update(
        self,
        references: inputs.Texts,
        outputs: inputs.Texts,
        languages: str | Iterable[str | None] | None = None,
    ) -> None:
        """Add two texts, two lists, or two mappings from id to text.

        `languages` is that of the whole batch or of each reference, in place of the metric's own.
        """
        said = inputs.as_references(references)
        heard = inputs.as_paired(inputs.as_outputs(outputs, said, "outputs"), said).outputs
        if said.alternatives or said.segments or ENTITIES in said.fields:
            raise HarnessError(f"{said.source} holds more than plain text. Use harness.score.")
        check_lengths([said, heard], self._settings.get_normalizer().words)
        if languages is not None:
            column = [languages] * len(said) if isinstance(languages, str) else languages
            said = inputs.with_metadata(said, {LANGUAGE: column})
        self._said += said.texts
        self._heard += heard.texts
        self._stated += said.fields.get(LANGUAGE, [None] * len(said))
        if len(self._said) >= _HELD:
            self._total, self._said, self._heard, self._stated = self._with_held(), [], [], []

    def compute(self) -> Score:
        """Return the score of all batches since the last reset."""
        score = (self._total if self._total and not self._said else self._with_held()).score
        hidden = set() if score.token == MIXED else set(_BY_TOKEN) - set(self._settings.measures)
        shown = {name: value for name, value in score.measures.items() if name not in hidden}
        pooled = {name: counts for name, counts in score.pooled.items() if name in shown}
        return replace(score, measures=shown, pooled=pooled)

    def _with_held(self) -> _Total:
        said, total = self._said, self._total
        unstated = [text for text, own in zip(said, self._stated, strict=True) if not own]
        language = total.language if total else self._language or likely_language(unstated)
        settings = replace(self._settings, language=language)
        references = Transcripts("references", said, fields={LANGUAGE: self._stated})
        outputs = Paired(Transcripts("outputs", self._heard))
        [run] = score_runs(references, [("outputs", outputs)], settings)
        score = analyze(run, [*settings.measures, *_BY_TOKEN]).score
        # The first texts of a language decide its token, not a few later ones in another script.
        tokens = tokens_by_language(references, settings) | (total.tokens if total else {})
        signature = signature_for(tokens, settings) + score.signature.removeprefix(run.signature)
        parts = [total.score, score] if total else [score]
        renamed = (replace(each, signature=signature, token=token_of(signature)) for each in parts)
        return _Total(reduce(Score.__add__, renamed), language, tokens)
