"""Word alignment under one rule: fewest edits, then most hits.

`backtrace` needs NumPy, so it is imported by those who want more than counts.
"""

from harness.align.edits import count_edits, count_errors
from harness.align.pieces import long_distance

__all__ = ["count_edits", "count_errors", "long_distance"]
