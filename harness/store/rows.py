"""What the store hands out and takes in, apart from transcripts."""

import zlib
from array import array
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain
from typing import Any

from harness.scoring.settings import Settings
from harness.transcripts.counts import Counts, Tally
from harness.transcripts.errors import HarnessError


class DamagedError(HarnessError):
    """Stored data that cannot be what was written."""


@dataclass(frozen=True)
class Version:
    """One version of a test set."""

    id: int
    testset_id: int
    name: str
    number: int
    created: datetime
    source: str
    utterances: int
    reference_words: int
    signature: str
    settings: Settings
    header: dict[str, Any]
    username: str
    changes: list[str]
    changed_rows: int


@dataclass(frozen=True)
class Normalized:
    """What a version's normalizer makes of its references."""

    signature: str
    reference_words: int
    forms: list[str] | None
    """Each reference's tokens, joined by spaces. `None` where they depend on the output."""


@dataclass(frozen=True)
class RunInfo:
    """What the user says about a run."""

    model: str
    created: datetime
    notes: str = ""
    meta: dict[str, str] = field(default_factory=dict)
    trained_on: bool = False


@dataclass(frozen=True)
class StoredScore:
    """It holds only while its version is the latest and its signature the normalizer's own."""

    version_id: int
    signature: str
    token: str
    lacking: int
    missing: int
    counts: Counts
    measures_revision: int
    measures: dict[str, float | None]
    measure_signatures: dict[str, str]
    """What else shaped a measure's value, such as a collar or a model."""

    def with_measures(self, other: "StoredScore", names: Collection[str]) -> "StoredScore":
        """Return this score with the named measures of another one."""
        signatures = {
            name: part for name, part in other.measure_signatures.items() if name in names
        }
        return replace(
            self,
            measures=self.measures | {name: other.measures[name] for name in names},
            measure_signatures=self.measure_signatures | signatures,
        )


@dataclass(frozen=True)
class StoredRun:
    id: int
    testset: str
    info: RunInfo
    utterances: int
    source: str
    header: dict[str, Any]
    extra: int
    processing_time: float | None
    measures: list[str]
    """Those that the user asked for, beside the test set's."""
    score: StoredScore | None


@dataclass(frozen=True)
class Derived:
    """All that is computed from a run's raw text and stored beside it."""

    score: StoredScore
    tally: bytes
    output_rows: Sequence[int | None]
    """For each reference, the position of its output. Empty if the run lacks any."""


def pack(tally: Tally) -> bytes:
    """Return the array's type code and its compressed bytes. Most counts fit into one each."""
    code = "B" if max(chain(*tally.columns), default=0) < 256 else "I"
    return code.encode() + zlib.compress(array(code, chain(*tally.columns)), 1)


def unpack(packed: bytes) -> "array[int]":
    """Return every utterance's N, followed by every S, D and I."""
    try:
        return array(packed[:1].decode(), zlib.decompress(packed[1:]))
    except (zlib.error, ValueError, TypeError):
        raise DamagedError("the counts of a run are damaged") from None


def as_tally(counts: "array[int]") -> Tally:
    size = len(counts) // 4
    return Tally(*(counts[n * size : (n + 1) * size].tolist() for n in range(4)))
