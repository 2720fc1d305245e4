"""Character error rate: the edit distance between the normalized texts."""

from harness import align
from harness.measures.measure import Columns
from harness.scoring.batches import batches
from harness.scoring.rates import joined
from harness.scoring.run import Run


def direct(run: Run) -> Columns:
    texts, rows, rules = run.texts, range(len(run.references)), run.settings.get_normalizer()
    errors: list[int] = []
    lengths: list[int] = []
    for batch in batches(texts.references.texts, texts.outputs.texts):
        said, heard = joined(texts.tokens(rows[batch]), rules)
        errors += align.character_distances(said, heard)
        lengths += map(len, said)
    return errors, lengths
