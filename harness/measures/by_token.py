"""The rate by word and the rate by character apart, for a test set that pools both."""

from operator import mul

from harness.measures.measure import Columns
from harness.scoring.languages import tokens_by_language
from harness.scoring.run import Run


def direct(run: Run, token: str) -> Columns:
    """Return the errors and N of each row, or zeros where its language counts the other token."""
    tokens = tokens_by_language(run.references, run.settings)
    counted = [tokens[normalizer.language] == token for normalizer in run.texts.normalizers]
    return [list(map(mul, c, counted)) for c in (run.tally.errors, run.tally.reference_words)]
