"""Giving each reference its output. Whatever does not pair is refused or counted, never lost."""

import logging
from dataclasses import dataclass, replace
from enum import StrEnum

from harness.pairing.ids import match_ids
from harness.transcripts.errors import HarnessError, first_few, plural
from harness.transcripts.model import Transcripts, Value


class Missing(StrEnum):
    REFUSE = "refuse"
    EMPTY = "empty"


class Extra(StrEnum):
    REFUSE = "refuse"
    IGNORE = "ignore"


@dataclass(frozen=True)
class Paired:
    outputs: Transcripts
    """In the order of the references."""
    absent: frozenset[str] = frozenset()
    """The ids of references without an output, scored as empty."""
    extra: int = 0
    """Outputs without a reference, ignored."""
    processing_time: float | None = None

    def with_field(self, name: str, column: list[Value]) -> "Paired":
        fields = self.outputs.fields | {name: column}
        return replace(self, outputs=replace(self.outputs, fields=fields))


def pair(
    references: Transcripts,
    outputs: Transcripts,
    missing: Missing = Missing.REFUSE,
    extra: Extra = Extra.REFUSE,
) -> Paired:
    if references.ids is None or outputs.ids is None:
        _check_by_line(references, outputs)
        return Paired(outputs)
    if references.ids == outputs.ids:
        return Paired(outputs)
    rows = match(references, outputs)
    used = set(rows)
    absent = [name for name, row in zip(references.ids, rows, strict=True) if row is None]
    surplus = [name for row, name in enumerate(outputs.ids) if row not in used]
    problems = []
    if absent and missing != Missing.EMPTY:
        problems.append(
            f"no output for {len(absent):,} of the {plural(len(references), 'id')} in "
            f"{references.source} (missing: {first_few(absent)}); supply them, or score them as "
            "deletions with --missing empty"
        )
    if surplus and extra != Extra.IGNORE:
        problems.append(
            f"{plural(len(surplus), 'extra id')} not in {references.source} "
            f"({first_few(surplus)}); remove them, or drop them with --extra ignore"
        )
    if surplus and len(absent) == len(references) and not problems:
        problems.append(
            f"no id in common with {references.source} ({first_few(surplus, 3)} against "
            f"{first_few(absent, 3)}); give the outputs for this test set, under its ids"
        )
    if problems:
        raise HarnessError(f"{outputs.source} has {'. It also has '.join(problems)}.")
    return Paired(outputs.take(rows, references.ids), frozenset(absent), len(surplus))


def match(references: Transcripts, outputs: Transcripts) -> list[int | None]:
    """Return the row of each reference's output, or `None` where it has none."""
    caseless = references.caseless_ids or outputs.caseless_ids
    try:
        return match_ids(references.labels, outputs.labels, caseless=caseless)
    except HarnessError as error:
        raise HarnessError(f"{outputs.source} against {references.source}: {error}") from None


def _check_by_line(references: Transcripts, outputs: Transcripts) -> None:
    if len(references) != len(outputs):
        raise HarnessError(
            f"{references.source} has {plural(len(references), 'line')} and {outputs.source} has "
            f"{len(outputs):,}. Text without ids pairs by line, and empty lines count: make the "
            "lengths equal, or use a format with ids."
        )
    if references.ids is not None or outputs.ids is not None:
        bare = references if references.ids is None else outputs
        logging.getLogger("harness").warning("%s has no ids, so it pairs by line", bare.source)
