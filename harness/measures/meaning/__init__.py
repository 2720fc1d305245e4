"""`meaning_distance`: errors weighed by how much they change what a reader understands."""

from harness.measures.meaning.distance import MeaningRow, direct, not_in, signature, table

__all__ = ["MeaningRow", "direct", "not_in", "signature", "table"]
