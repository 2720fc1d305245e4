"""Comparing two texts piece by piece, by what the model makes of each piece in its context."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from harness.measures.meaning.model_files import require, unusable
from harness.measures.meaning.passages import Passage

LAYERS = 4
"""Of the model's twelve. More of them cost time and agree with people no more often."""
_MOST_PIECES = 256
_BATCH_PIECES = 1024
_FEWEST_PIECES = 96
"""A smaller batch is filled up, since it would be multiplied by code that rounds differently."""


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._torch, tokenizers, transformers = map(
            require, ("torch", "tokenizers", "transformers")
        )
        try:
            self._tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
            with _quiet(transformers.logging):
                model, loaded = transformers.BertModel.from_pretrained(
                    folder,
                    num_hidden_layers=LAYERS,
                    add_pooling_layer=False,
                    output_loading_info=True,
                )
        except Exception as error:  # A damaged file raises a bare Exception.
            raise unusable(folder, str(error).partition("\n")[0]) from error
        if loaded["missing_keys"]:
            raise unusable(folder, f"it is no BERT model with {LAYERS} layers or more")
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_PIECES)
        self._model = model.float().eval()

    def distances(self, passages: Sequence[Passage]) -> list[tuple[float, float]]:
        """Return what each passage's output loses and what it adds.

        Each piece of one side adds its cosine distance to the nearest piece of the other.
        """
        vectors = self._embed(dict.fromkeys(text for passage in passages for text in passage))
        found = []
        for said, heard in passages:
            apart = 1 - (vectors[said] @ vectors[heard].T)
            lost, added = (float(apart.min(axis, initial=1).sum()) for axis in (1, 0))
            found.append((lost, added))
        return found

    def pieces(self, word: str) -> list[int]:
        """Return a word's pieces. A commoner spelling has fewer, or ones with lower numbers."""
        return list(self._tokenizer.encode(word, add_special_tokens=False).ids)

    def _embed(self, texts: Iterable[str]) -> dict[str, Any]:
        """Return a vector of length 1 for each piece of each text."""
        by_length = defaultdict(list)
        for text in texts:
            pieces = self._tokenizer.encode(text).ids
            by_length[len(pieces)].append((text, pieces))
        vectors: dict[str, Any] = {}
        for length, group in by_length.items():
            size = _BATCH_PIECES // length
            for start in range(0, len(group), size):
                batch, ids = zip(*group[start : start + size], strict=True)
                filling = ids[:1] * (_FEWEST_PIECES // length - len(ids))
                with self._torch.inference_mode():
                    states = self._model(self._torch.tensor(ids + filling)).last_hidden_state
                    unit = self._torch.nn.functional.normalize(states[: len(ids), 1:-1], dim=2)
                vectors.update(zip(batch, unit.numpy(), strict=True))
        return vectors


@contextmanager
def _quiet(logging: Any) -> Iterator[None]:
    """Keep transformers from listing the weights of the layers that are left out."""
    verbosity, had_bar = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bar:
            logging.enable_progress_bar()


@cache
def load_encoder(folder: Path) -> Encoder:
    return Encoder(folder)
