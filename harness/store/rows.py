"""What the store hands out and takes in, apart from transcripts."""

import zlib
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import msgspec

from harness.scoring.settings import Settings
from harness.store.database import DamagedError
from harness.transcripts.counts import Counts, Tally


@dataclass(frozen=True)
class Version:
    """One version of a test set."""

    id: int
    testset_id: int
    name: str
    number: int
    created: datetime
    utterances: int
    reference_words: int
    token: str
    field_names: list[str]
    settings: Settings
    header: dict[str, Any]
    """The attributes of the references that are not columns."""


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


@dataclass(frozen=True)
class StoredRun:
    id: int
    testset: str
    info: RunInfo
    utterances: int
    source: str
    extra: int
    processing_time: float | None
    score: StoredScore | None


def pack(tally: Tally) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(tally.columns), 1)


def unpack(packed: bytes) -> Tally:
    try:
        return Tally(*msgspec.msgpack.decode(zlib.decompress(packed)))
    except zlib.error:
        raise DamagedError("the counts of a run are damaged") from None
