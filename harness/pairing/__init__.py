"""Read references and outputs, and join them by id, by file name, by time or by position."""

from harness.pairing.metadata import join_metadata
from harness.pairing.outputs import Extra, Missing, Paired, match, pair
from harness.pairing.reading import read_outputs, read_recording, read_references, read_sides
from harness.pairing.timing import current_spans

__all__ = [
    "Extra",
    "Missing",
    "Paired",
    "current_spans",
    "join_metadata",
    "match",
    "pair",
    "read_outputs",
    "read_recording",
    "read_references",
    "read_sides",
]
