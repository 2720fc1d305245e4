"""Comparing two texts piece by piece, by what the model makes of each piece in its context."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from harness.measures.meaning.model_files import unusable
from harness.measures.meaning.passages import Passage
from harness.transcripts.errors import import_extra

LAYERS = 4
"""Of the model's twelve. The others triple the time and agree with people no more often."""
_MOST_PIECES = 256
_BATCH_PIECES = 1024


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._torch, tokenizers, transformers = (
            import_extra(module, "meaning", "meaning_distance")
            for module in ("torch", "tokenizers", "transformers")
        )
        # Otherwise it lists the weights of the layers that are left out.
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self._tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
            model, loaded = transformers.BertModel.from_pretrained(
                folder, num_hidden_layers=LAYERS, add_pooling_layer=False, output_loading_info=True
            )
        except Exception as error:  # A damaged file raises a bare Exception.
            raise unusable(folder, str(error).partition("\n")[0]) from error
        if loaded["missing_keys"]:
            raise unusable(folder, f"it is no BERT model with {LAYERS} layers or more")
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_PIECES)
        # In single precision the last digits depend on the batch, the threads and the processor.
        # The table of pieces is only looked up, so it can stay at half the size.
        self._table = model.get_input_embeddings()
        model.set_input_embeddings(None)
        self._model = model.double().eval()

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

    def is_mostly_capitalized(self, word: str) -> bool:
        """Tell whether the model's training text had the word more often with a capital."""
        # A commoner spelling has fewer pieces, or pieces that come earlier in the vocabulary.
        upper, lower = (
            self._tokenizer.encode(form, add_special_tokens=False).ids
            for form in (word.capitalize(), word.lower())
        )
        return len(upper) == 1 and (len(lower) > 1 or upper < lower)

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
                with self._torch.inference_mode():
                    inputs = self._table(self._torch.tensor(ids)).double()
                    states = self._model(inputs_embeds=inputs).last_hidden_state[:, 1:-1]
                    unit = self._torch.nn.functional.normalize(states, dim=2)
                vectors.update(zip(batch, unit.numpy(), strict=True))
        return vectors


@cache
def load_encoder(folder: Path) -> Encoder:
    return Encoder(folder)
