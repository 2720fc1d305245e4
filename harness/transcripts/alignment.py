"""One utterance, aligned word by word."""

from collections.abc import Iterator
from typing import NamedTuple

HIT = "="
SUBSTITUTION = "S"
DELETION = "D"
INSERTION = "I"

UNHEARD = "<unheard>"
"""The token for a place that the transcriber could not make out, such as `<inaudible>`."""


class Alignment(NamedTuple):
    row: int
    """The utterance's position in the test set."""
    reference_text: str
    """Raw. Where the reference has alternatives, the path that was scored."""
    hypothesis_text: str
    reference: list[str]
    """The normalized words."""
    hypothesis: list[str]
    operations: str
    """One character for each column, such as `==S=DI=`."""

    @property
    def errors(self) -> int:
        return len(self.operations) - self.operations.count(HIT)

    def columns(self) -> Iterator[tuple[str, str, str]]:
        """Yield each operation with its reference and output word, or "" where there is none."""
        reference, hypothesis = iter(self.reference), iter(self.hypothesis)
        for operation in self.operations:
            yield (
                operation,
                "" if operation == INSERTION else next(reference),
                "" if operation == DELETION else next(hypothesis),
            )
