"""How often one keyword was said, found and made up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class KeywordRow:
    term: str
    """As the user wrote it."""
    said: int
    found: int
    false_alarms: int
    heard_as: tuple[tuple[str, int], ...]
    """What stood in its place where it was missed, most frequent first; "" for nothing."""
    error_rows: Sequence[int] = field(repr=False, default=())
    """The utterance of each miss and of each false alarm."""

    @property
    def missed(self) -> int:
        return self.said - self.found

    @property
    def recall(self) -> float | None:
        return self.found / self.said if self.said else None

    def to_dict(self) -> dict[str, Any]:
        names = "term", "said", "found", "missed", "false_alarms", "recall"
        heard_as = [{"text": text, "count": count} for text, count in self.heard_as]
        return {name: getattr(self, name) for name in names} | {"heard_as": heard_as}
