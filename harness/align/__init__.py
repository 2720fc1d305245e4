"""Word alignment under one rule: fewest edits, then most hits.

`backtrace` needs NumPy, so it is imported by those who want more than counts.
"""

from harness.align.edits import count_edits, fewest_edits
from harness.align.vocabulary import Vocabulary

__all__ = ["Vocabulary", "count_edits", "fewest_edits"]
