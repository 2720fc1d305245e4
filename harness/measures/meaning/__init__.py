"""`meaning_distance`: errors weighed by how much they change what a reader understands."""

from harness.measures.meaning.distance import MeaningRow, meter, signature
from harness.measures.measure import Measure
from harness.measures.ratios import share

__all__ = ["MEASURES", "MeaningRow"]

MEASURES = (
    Measure(
        "meaning_distance",
        "Meaning distance",
        "at least one reference word",
        ratio=share,
        meter=meter,
        in_all=lambda run: False,
        signature=signature,
    ),
)
